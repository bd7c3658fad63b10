#nullable enable

using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;
using Surefoot.Native;
using static Surefoot.Tests.Expect;

namespace Surefoot.Tests
{
    public sealed class AbiTests
    {
        private static string Header => File.ReadAllText("include/surefoot.h");

        [Test]
        public void Every_struct_has_the_size_and_offsets_that_the_C_compiler_gives_it()
        {
            var names = Regex.Matches(Header, @"typedef struct (\w+) \{").Select(match => match.Groups[1].Value).ToList();
            That(names.Count > 30, names.Count);
            var source = new StringBuilder("#include <stddef.h>\n#include \"surefoot.h\"\n");
            void Assert(string holds) => source.Append("_Static_assert(").Append(holds).Append(", \"").Append(holds).Append("\");\n");
            foreach (var name in names)
            {
                var type = typeof(Graph).Assembly.GetType($"Surefoot.Native.{name}", throwOnError: true);
                Assert($"sizeof({name}) == {Marshal.SizeOf(type)}");
                foreach (var field in type.GetFields())
                {
                    Assert($"offsetof({name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)}");
                }
            }
            Assert($"sizeof(SurefootBody) == {Calls.SizeOf<Body>()}");
            Assert($"sizeof(SurefootCommand) == {Calls.SizeOf<Command>()}");
            Assert($"sizeof(SurefootVec3) == {Calls.SizeOf<System.Numerics.Vector3>()}");
            Assert($"sizeof(SurefootTileKind) == {Calls.SizeOf<TileKind>()}");

            using var compiler = Process.Start(new ProcessStartInfo("cc", "-std=c11 -Iinclude -fsyntax-only -xc -")
            {
                UseShellExecute = false,
                RedirectStandardInput = true,
            });
            compiler.StandardInput.Write(source);
            compiler.StandardInput.Close();
            compiler.WaitForExit();
            Equal(0, compiler.ExitCode);
        }

        [Test]
        public void An_older_library_is_refused()
        {
            Library.CheckVersion(Imports.SUREFOOT_ABI_VERSION + 1);
            Throws<NotSupportedException>(() => Library.CheckVersion(Imports.SUREFOOT_ABI_VERSION - 1), "ABI version");
        }
    }
}
