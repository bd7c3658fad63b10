#nullable enable

using System;
using System.Linq;
using StandIn;
using UnityEngine;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage;

namespace Surefoot.Tests
{
    /// <summary>These are run only by name, where the native library cannot be found.</summary>
    public sealed class WithoutLibrary
    {
        [Test]
        public void A_graph_says_what_is_missing_and_where_it_goes() =>
            Throws<DllNotFoundException>(() => new Graph().Dispose(), "Assets/Plugins");

        [Test]
        public void A_scene_says_so_once()
        {
            Corridor();
            Enemy(1).RequestMoveTo(new Vector2(5, 0));
            Engine.Play(1);
            That(Engine.Errors.Single() is DllNotFoundException);
            Engine.Errors.Clear();
        }
    }
}
