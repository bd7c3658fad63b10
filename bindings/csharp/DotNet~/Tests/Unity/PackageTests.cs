#nullable enable

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.RegularExpressions;
using Surefoot.Unity;
using UnityEngine;
using static Surefoot.Tests.Expect;

namespace Surefoot.Tests
{
    public sealed class PackageTests
    {
        private const string Package = "bindings/csharp";

        private static IEnumerable<Type> Scripts =>
            typeof(NavAgent2D).Assembly.GetExportedTypes().Where(typeof(UnityEngine.Object).IsAssignableFrom);

        [Test]
        public void Every_file_has_a_meta_with_a_unique_guid()
        {
            var entries = new[] { Package, $"{Package}/Samples~/OwnMovement", "unity-sample/Assets" }.SelectMany(SeenByUnity).ToList();
            var assets = entries.FindAll(path => Path.GetExtension(path) != ".meta");
            foreach (var asset in assets.Where(asset => !File.Exists($"{asset}.meta")))
            {
                That(Environment.GetEnvironmentVariable("SUREFOOT_RENEW") != null, $"{asset} has none: SUREFOOT_RENEW=1 scripts/test-csharp");
                File.WriteAllText($"{asset}.meta", NewMeta(asset));
            }
            var metas = assets.ConvertAll(asset => $"{asset}.meta");
            var guids = metas.ConvertAll(meta => Regex.Match(File.ReadAllText(meta), "guid: ([0-9a-f]{32})").Value);
            That(assets.Count > 80 && !guids.Contains("") && guids.Distinct().Count() == guids.Count);
            Equal("", string.Join(" ", entries.Except(assets).Except(metas)));
        }

        [Test]
        public void The_package_has_the_version_of_the_library()
        {
            var version = Regex.Match(File.ReadAllText("Cargo.toml"), "(?m)^version = (\".*\")").Groups[1].Value;
            That(File.ReadAllText($"{Package}/package.json").Contains($"\"version\": {version},"), version);
        }

        [Test]
        public void Every_script_is_in_a_file_of_its_name_and_every_field_has_a_tooltip()
        {
            That(Scripts.Count() > 12);
            foreach (var script in Scripts)
            {
                That(Directory.GetFiles($"{Package}/Runtime", $"{script.Name}.cs", SearchOption.AllDirectories).Length == 1, script);
                That(script.GetFields(BindingFlags.Public | BindingFlags.Instance).All(field => field.GetCustomAttribute<TooltipAttribute>() != null), script);
            }
        }

        // Plugins holds what a developer has built, and git ignores it.
        private static IEnumerable<string> SeenByUnity(string folder) => Directory.GetFileSystemEntries(folder)
            .Where(path => !Regex.IsMatch(Path.GetFileName(path), @"^\.|~$|^Plugins"))
            .SelectMany(path => Directory.Exists(path) ? SeenByUnity(path).Prepend(path) : new[] { path });

        private static string NewMeta(string asset)
        {
            var importer = Path.GetExtension(asset) switch
            {
                _ when Directory.Exists(asset) => "folderAsset: yes\nDefaultImporter",
                _ when Path.GetFileName(asset) == "package.json" => "PackageManifestImporter",
                ".cs" => "MonoImporter",
                ".asmdef" => "AssemblyDefinitionImporter",
                _ => "TextScriptImporter",
            };
            var version = importer == "MonoImporter" ? "  serializedVersion: 2\n" : "";
            return $"fileFormatVersion: 2\nguid: {Guid.NewGuid():N}\n{importer}:\n  externalObjects: {{}}\n{version}";
        }
    }
}
