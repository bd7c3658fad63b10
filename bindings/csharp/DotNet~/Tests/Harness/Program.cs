#nullable enable

using System;
using System.Linq;
using System.Reflection;
using StandIn;

namespace Surefoot.Tests
{
    /// <summary>Marks a test. Given several times, it runs once with each argument.</summary>
    [AttributeUsage(AttributeTargets.Method, AllowMultiple = true)]
    public sealed class TestAttribute : Attribute
    {
        public TestAttribute(params object[] arguments) => Arguments = arguments;

        public object[] Arguments { get; }
    }

    /// <summary>
    /// Runs the tests whose names hold the first argument, from the root of the repository. Each must also log no
    /// error, and leave nothing native behind when its scene is gone.
    /// </summary>
    public static class Program
    {
        public static int Main(string[] arguments)
        {
            var filter = arguments.FirstOrDefault() ?? "";
            if (filter == "--trial")
            {
                return Trial.Run(arguments.Skip(1).ToArray());
            }
            var hasLibrary = filter != nameof(WithoutLibrary);
            var tests =
                from type in typeof(Program).Assembly.GetExportedTypes()
                where hasLibrary != (type == typeof(WithoutLibrary))
                from method in type.GetMethods()
                from test in method.GetCustomAttributes<TestAttribute>()
                let name = $"{type.Name}.{method.Name}({string.Join(", ", test.Arguments)})"
                where name.Contains(filter, StringComparison.Ordinal)
                select Run(name, method, test.Arguments, hasLibrary);
            var results = tests.ToList();
            var passed = results.Count(result => result);
            Console.WriteLine($"{passed} passed, {results.Count - passed} failed");
            return passed > 0 && passed == results.Count ? 0 : 1;
        }

        private static bool Run(string name, MethodInfo method, object[] arguments, bool hasLibrary)
        {
            try
            {
                Engine.BetweenFrames = Stage.FinishBakes;
                var fixture = Activator.CreateInstance(method.DeclaringType);
                method.Invoke(fixture, arguments);
                (fixture as IDisposable)?.Dispose();
                Engine.Restart();
                Expect.Equal(0, Engine.Errors.Count);
                Expect.Equal(0, hasLibrary ? Library.LiveObjects : 0);
                return true;
            }
            catch (Exception error)
            {
                var cause = error.GetBaseException();
                Console.WriteLine($"FAILED {name}\n  {(cause is UnmetException ? cause.Message : cause.ToString())}");
                Engine.Errors.Take(1).ToList().ForEach(logged => Console.WriteLine($"  logged: {logged}"));
                return false;
            }
            finally
            {
                Engine.Restart();
                Library.Shutdown();
                Engine.Errors.Clear();
                Engine.Warnings.Clear();
                Engine.Shown.Clear();
                Engine.Drawn.Clear();
            }
        }
    }
}
