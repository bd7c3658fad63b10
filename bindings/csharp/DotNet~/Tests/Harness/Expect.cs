#nullable enable

using System;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Surefoot.Tests
{
    public sealed class UnmetException : Exception
    {
        public UnmetException(string message) : base(message)
        {
        }
    }

    /// <summary>Checks. A failed one quotes its own line of source.</summary>
    public static class Expect
    {
        public static void That(bool holds, object? seen = null, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
        {
            if (!holds)
            {
                var source = File.ReadLines(file).ElementAt(line - 1).Trim();
                throw new UnmetException($"{Path.GetFileName(file)}:{line}: {source}\n  saw: {seen}");
            }
        }

        public static void Equal<T>(T expected, T seen, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            That(Equals(expected, seen), seen, file, line);

        public static void Near(
            float expected, float seen, float within = 0.1f, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            That(Math.Abs(expected - seen) <= within, seen, file, line);

        public static void At(float x, float y, UnityEngine.Vector2 seen, [CallerFilePath] string file = "", [CallerLineNumber] int line = 0) =>
            That(Math.Abs(x - seen.x) <= 0.1f && Math.Abs(y - seen.y) <= 0.1f, seen, file, line);

        public static T Throws<T>(Action call, string words = "", [CallerFilePath] string file = "", [CallerLineNumber] int line = 0)
            where T : Exception
        {
            T? thrown = null;
            try
            {
                call();
            }
            catch (T error)
            {
                thrown = error;
            }
            That(thrown != null && thrown.Message.Contains(words, StringComparison.Ordinal), thrown?.Message ?? "no exception", file, line);
            return thrown!;
        }

        /// <summary>The managed bytes that some work allocates, once it is warm.</summary>
        public static long BytesAllocatedBy(Action work)
        {
            long before = 0;
            for (var round = 0; round < 100; round++)
            {
                before = round == 50 ? GC.GetAllocatedBytesForCurrentThread() : before;
                work();
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
