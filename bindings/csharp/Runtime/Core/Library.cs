#nullable enable

using System;
using System.Threading;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>The native library as a whole.</summary>
    public static unsafe class Library
    {
        /// <summary>The farthest that any point may lie from the origin along an axis, in metres.</summary>
        public const float MaxCoordinate = MAX_COORDINATE;

        /// <summary>The number of kinds of area.</summary>
        public const int AreaKinds = (int)AREA_KINDS;

        /// <summary>In place of a kind of area: nobody walks here.</summary>
        public const byte NotWalkable = NOT_WALKABLE;

        /// <summary>The most triangles in a graph.</summary>
        public const int MaxTriangles = (int)MAX_TRIANGLES;

        private static volatile bool _loaded;
        private static int _shutdowns;

        /// <summary>The number of native planners, graphs and objects in graphs, for finding leaks.</summary>
        public static long LiveObjects
        {
            get
            {
                Load();
                ulong count;
                Check(surefoot_live_object_count(&count));
                return (long)count;
            }
        }

        /// <summary>A graph or planner made before the latest shutdown is gone.</summary>
        internal static int Shutdowns => Volatile.Read(ref _shutdowns);

        /// <summary>Loads the library and checks its version. First use does so too; call it to fail early.</summary>
        /// <exception cref="DllNotFoundException">It is missing, or built for another processor.</exception>
        /// <exception cref="NotSupportedException">It is older than these bindings.</exception>
        public static void Load()
        {
            if (!_loaded)
            {
                CheckVersion(ReadVersion());
                _loaded = true;
            }
        }

        /// <summary>
        /// Disposes every graph and planner, for a host that never unloads the library. It can be used again after.
        /// </summary>
        public static void Shutdown()
        {
            if (_loaded)
            {
                Interlocked.Increment(ref _shutdowns);
                Check(surefoot_shutdown());
            }
        }

        internal static void CheckVersion(uint found)
        {
            if (found < SUREFOOT_ABI_VERSION)
            {
                throw new NotSupportedException(
                    $"The Surefoot native library has ABI version {found}, but these bindings need " +
                    $"{SUREFOOT_ABI_VERSION} or later. Replace it, and restart Unity if it is running.");
            }
        }

        private static uint ReadVersion()
        {
            try
            {
                return surefoot_abi_version();
            }
            catch (Exception cause) when (cause is DllNotFoundException or BadImageFormatException)
            {
                throw new DllNotFoundException(
                    "The Surefoot native library (surefoot.dll, libsurefoot.so or libsurefoot.dylib) is missing, or " +
                    "was built for another processor. Build it with `cargo build --release`, and put it in " +
                    "Assets/Plugins in Unity, or else beside the program.",
                    cause);
            }
        }
    }
}
