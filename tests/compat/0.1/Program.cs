// Written against release 0.1. It must compile and run with every later one, so never change it.
#nullable enable

using System.Collections.Generic;
using Surefoot;
using Surefoot.Unity;
using Vector3 = System.Numerics.Vector3;

namespace FirstRelease
{
    public static class Program
    {
        /// <summary>Sends an enemy to a shut door, and then through it. Gives how the moves ended.</summary>
        public static string Run()
        {
            using var baked = new Graph(new GraphOptions { Kind = GraphKind.Side, SnapDistance = 3 });
            baked.AddBox(new Vector3(0, -1, 0), new Vector3(8, 0, 0));
            baked.AddSegment(new Vector3(10, 0, 0), new Vector3(20, 0, 0), SegmentKind.OneWay);
            baked.CreateProfile(new ProfileOptions { JumpHeight = 2, RunSpeed = 5 });
            baked.Commit();

            using var graph = Graph.Load(baked.Save());
            var door = graph.CreateObstacle(new ObstacleOptions { Min = new Vector3(15, 0, 0), Max = new Vector3(16, 9, 0) });
            var options = new AgentOptions { Position = Vector3.UnitX, BuiltInMover = true };
            var enemy = graph.CreateAgent(graph.GetObjects<Profile>()[0], options);
            var endings = new List<string>();
            enemy.MoveEnded += (move, outcome, reason) => endings.Add($"{outcome} {reason}");

            var (bodies, commands) = (new[] { new Body(enemy, options.Position) }, new Command[1]);
            for (var trip = 0; trip < 2; trip++)
            {
                enemy.RequestMove(new Vector3(19, 0, 0));
                while (enemy.GetStatus().IsMoving)
                {
                    graph.Step(bodies, 0.02f, commands);
                    bodies[0].Position = commands[0].Position;
                }
                door.Dispose();
            }
            return string.Join(", ", endings);
        }
    }

    public sealed class Guard : UnityEngine.MonoBehaviour
    {
        public bool HasFailed { get; private set; }

        public bool HasSettled => Agent.LastMoveObstructed && !Agent.IsMoving && Agent.TryGetClosestReachable(out _);

        private IPathAgent Agent => GetComponent<IPathAgent>();

        private void Start() => Agent.OnNavPathFailed += () => HasFailed = true;

        private void Update()
        {
            Agent.SetSpeed(5);
            Agent.ResolveStandablePoint(new UnityEngine.Vector2(18, 1), out var goal);
            Agent.RequestMoveTo(goal);
        }
    }
}
