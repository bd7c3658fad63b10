#nullable enable

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using StandIn;
using Surefoot.Unity;
using static Surefoot.Tests.Expect;

namespace Surefoot.Tests
{
    /// <summary>Holds the C# API to what was released, which is in tests/compat.</summary>
    public sealed class ReleaseTests
    {
        private const BindingFlags Declared =
            BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;

        [Test]
        public void The_first_releases_program_runs() => Equal("Obstructed Unreachable, Arrived None", FirstRelease.Program.Run());

        [Test]
        public void The_first_releases_script_runs()
        {
            Stage.Corridor();
            Stage.Door(12);
            var guard = Stage.Enemy(2).gameObject.AddComponent<FirstRelease.Guard>();
            Engine.Play(5);
            That(guard.HasFailed && guard.HasSettled);
        }

        [Test]
        public void Every_member_that_was_released_is_still_there()
        {
            var types = new[] { typeof(Graph), typeof(NavAgent2D) }.SelectMany(type => type.Assembly.GetExportedTypes());
            var members = types.SelectMany(Members).OrderBy(line => line, StringComparer.Ordinal).ToList();
            foreach (var list in Directory.GetDirectories("tests/compat").Select(release => $"{release}/csharp-api.txt"))
            {
                if (!File.Exists(list) && Environment.GetEnvironmentVariable("SUREFOOT_RENEW") != null)
                {
                    File.WriteAllLines(list, members);
                }
                Equal("", string.Join("\n", File.ReadLines(list).Except(members)));
            }
        }

        private static IEnumerable<string> Members(Type type)
        {
            var methods = type.GetMethods(Declared).Concat<MethodBase>(type.GetConstructors(Declared))
                .Where(method => method.IsPublic || method.IsFamily)
                .Select(method => $"{method.Name}({string.Join(", ", method.GetParameters().Select(Show))})" +
                    (method is MethodInfo { ReturnType: var result } ? $" {Show(result)}" : ""));
            var fields = type.GetFields(Declared).Where(field => field.IsPublic && !field.IsSpecialName)
                .Select(field => $"{field.Name} {(field.IsLiteral ? FormattableString.Invariant($"= {field.GetRawConstantValue()}") : Show(field.FieldType))}");
            var bases = type.GetInterfaces().Append(type.BaseType).Where(it => it?.Namespace?.StartsWith("Surefoot", StringComparison.Ordinal) == true);
            return methods.Concat(fields).Concat(bases.Select(it => $"is {it.Name}")).Select(line => $"{type.FullName}: {line}");
        }

        private static string Show(ParameterInfo parameter) => $"{Show(parameter.ParameterType)} {parameter.Name}{(parameter.IsOptional ? "?" : "")}";

        private static string Show(Type type) =>
            type.IsGenericType ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Show))}>" : type.Name;
    }
}
