#nullable enable

using System;

namespace Surefoot.Native
{
    /// <summary>Reads a list whose length only the library knows.</summary>
    internal static unsafe class Listing
    {
        public delegate Status Call(void* items, uint capacity, uint* count);

        /// <summary>Checks a call that wrote to a buffer. If that was too short, replaces it, and says to call again.</summary>
        public static bool Grow<T>(Status status, ref T[] buffer, uint needed)
        {
            if (status != Status.BufferTooSmall)
            {
                Calls.Check(status);
                return false;
            }
            buffer = new T[needed + (needed / 4)];
            return true;
        }

        public static T[] Read<T>(Call call, int room = 0) where T : unmanaged
        {
            var items = new T[room];
            uint count;
            Status status;
            do
            {
                fixed (T* first = items)
                {
                    status = call(first, (uint)items.Length, &count);
                }
                if (status != Status.BufferTooSmall)
                {
                    Calls.Check(status);
                }
                Array.Resize(ref items, (int)count);
            }
            while (status == Status.BufferTooSmall);
            return items;
        }
    }
}
