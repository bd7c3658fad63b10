#nullable enable

using System;
using System.Text;

namespace Surefoot.Native
{
    /// <summary>What every call into the library needs.</summary>
    internal static unsafe class Calls
    {
        /// <summary>Throws, with the library's message, unless the call worked.</summary>
        public static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new SurefootException(status, LastMessage());
            }
        }

        public static uint Flag(bool value) => value ? 1u : 0u;

        public static uint SizeOf<T>() where T : unmanaged => (uint)sizeof(T);

        public static T NotNull<T>(T? value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        /// <summary>UTF-8 with a closing zero byte.</summary>
        public static byte[] Utf8(string text, string name) => NotNull(text, name).Contains('\0')
            ? throw new ArgumentException("The text must not hold a zero character.", name)
            : Encoding.UTF8.GetBytes(text + "\0");

        private static string LastMessage()
        {
            var text = new byte[Imports.surefoot_error_message(null, 0)];
            fixed (byte* first = text)
            {
                _ = Imports.surefoot_error_message(first, (uint)text.Length);
            }
            return Encoding.UTF8.GetString(text, 0, text.Length - 1);
        }
    }
}
