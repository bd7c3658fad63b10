// An enemy is sent across a gap that it cannot jump. It walks to the edge, stops, and says so.
// This is obstruction.c in C#. Compile it with Surefoot.Core, and put the native library beside it.

#nullable enable

using System;
using System.Numerics;
using Surefoot;

using var graph = new Graph();
graph.AddSegment(new Vector3(0, 0, 0), new Vector3(10, 0, 0));
graph.AddSegment(new Vector3(14, 0, 0), new Vector3(20, 0, 0));
graph.Commit();

var start = new Vector3(1, 0, 0);
var walker = graph.CreateProfile(new ProfileOptions());
var enemy = graph.CreateAgent(walker, new AgentOptions { Position = start });
enemy.RequestMove(new Vector3(18, 0, 0));

const float deltaTime = 0.02f;
var body = new Body(enemy, start) { Grounded = true };
while (enemy.IsMoving)
{
    // A game hands the command to its physics here, and reads the body back.
    body.Velocity = enemy.Tick(body, deltaTime).Velocity;
    body.Position += body.Velocity * deltaTime;
}

Console.WriteLine($"obstructed: {(enemy.LastMoveObstructed ? "yes" : "no")}");
if (enemy.GetStatus().ClosestReachable is { } closest)
{
    Console.WriteLine(FormattableString.Invariant($"closest reachable point: ({closest.X:F1}, {closest.Y:F1})"));
}
