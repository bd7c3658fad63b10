#nullable enable

using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using StandIn;
using Surefoot.Unity;
using UnityEngine;
using static System.FormattableString;

namespace Surefoot.Tests
{
    /// <summary>Plays the components on generated levels: see scripts/trial-unity.</summary>
    public sealed class Trial
    {
        private const int TripsAtOnce = 25, Enemies = 8;

        /// <summary>Each kind of enemy, and the share of its trips that must arrive.</summary>
        private static readonly (string Name, double Least)[] Kinds = { ("box", 0.999), ("capsule", 0.998), ("circle", 0.998), ("own_movement", 0.99) };

        /// <summary>Takes the number of levels; or a level, a kind and a trip to trace.</summary>
        public static int Run(string[] arguments)
        {
            var number = int.Parse(arguments[0], CultureInfo.InvariantCulture);
            if (arguments.Length == 3)
            {
                Play(number, arguments[1], int.Parse(arguments[2], CultureInfo.InvariantCulture));
                return 0;
            }
            var results = Kinds.Select(kind => Enumerable.Range(1, number).SelectMany(level => Play(level, kind.Name)).ToList()).ToList();
            var shares = results.ConvertAll(trips => trips.Average(trip => trip.HasArrived ? 1.0 : 0));
            var unsettled = results.Sum(trips => trips.Count(trip => !trip.HasEnded));
            var figures = string.Join(", ", Kinds.Zip(shares, (kind, share) => Invariant($"\"{kind.Name}\": {share:0.#####}")));
            Engine.Errors.ForEach(Console.WriteLine);
            Console.WriteLine($"{{\"trips\": {results.Sum(trips => trips.Count)}, {figures}, \"unsettled\": {unsettled}}}");
            return unsettled == 0 && Engine.Errors.Count == 0 && Kinds.Zip(shares, (kind, share) => share >= kind.Least).All(met => met) ? 0 : 1;
        }

        [Test(1, "box"), Test(2, "capsule"), Test(3, "circle"), Test(4, "own_movement")]
        public void Every_trip_on_a_generated_level_arrives(int level, string kind) =>
            Expect.Equal(TripsAtOnce, Play(level, kind).Count(trip => trip.HasArrived));

        private static List<Trip> Play(int seed, string kind, int? traced = null)
        {
            Physics2D.IgnoreLayerCollision(Enemies, Enemies);
            var level = new TrialLevel(seed);
            Stage.Surface();
            var profile = ScriptableObject.CreateInstance<NavProfile2D>();
            (profile.runSpeed, profile.jumpHeight) = (level.Between(4, 7), level.Between(2, 3.5f));
            var (size, gravityScale) = (new Vector2(level.Between(0.5f, 1), level.Between(1.1f, 1.9f)), level.Between(1.5f, 3.5f));
            // Their sizes differ a little, so some use the profile of another.
            var trips = Enumerable.Range(0, TripsAtOnce).Select(_ => Spawn(kind, level.Between(0.95f, 1.05f) * size, gravityScale, profile)).ToList();
            trips.ForEach(trip => Send(trip, level));
            trips.ForEach(trip => trip.IsTraced = trips.IndexOf(trip) == traced);
            while (trips.Exists(trip => !trip.HasEnded && !trip.IsOverdue))
            {
                Engine.Play(0.5f, 50);
            }
            foreach (var trip in trips.Where(trip => !trip.HasArrived))
            {
                Console.WriteLine($"{seed} {kind} {trips.IndexOf(trip)} # FAILED:{trip.Account}");
            }
            Engine.Restart();
            return trips;
        }

        private static Trip Spawn(string kind, Vector2 size, float gravityScale, NavProfile2D profile)
        {
            var enemy = Stage.Thing(0, 50);
            enemy.layer = Enemies;
            var body = enemy.AddComponent<Rigidbody2D>();
            (body.gravityScale, body.freezeRotation) = (gravityScale, true);
            switch (kind)
            {
                case "capsule": enemy.AddComponent<CapsuleCollider2D>().size = size; break;
                case "circle": enemy.AddComponent<CircleCollider2D>().radius = size.x / 2; break;
                default: enemy.AddComponent<BoxCollider2D>().size = size; break;
            }
            if (kind == "own_movement")
            {
                enemy.AddComponent<OwnMovement>().handles = ~NavAbilities.None;
            }
            else
            {
                enemy.AddComponent<NavAgent2D>();
                enemy.AddComponent<NavMotor2D>();
            }
            enemy.GetComponent<NavAgent2D>().profile = profile;
            return enemy.AddComponent<Trip>();
        }

        /// <summary>Picks two points of fixed floor with a complete path between them that has a link.</summary>
        private static void Send(Trip trip, TrialLevel level)
        {
            var (agent, path) = (trip.GetComponent<NavAgent2D>(), new NavPath());
            var profile = agent.Native!.Profile;
            var floors = Array.FindAll(profile.GetSpans(), part => part.Standable && !part.IsOnPlatform && part.From.Y < 25);
            System.Numerics.Vector3 Pick()
            {
                var floor = floors[(int)level.Between(0, floors.Length - 0.01f)];
                return System.Numerics.Vector3.Lerp(floor.From, floor.To, level.Between(0, 1));
            }

            var (from, to) = (Pick(), Pick());
            while (profile.FindPath(from, to, path) != PathKind.Complete || path.Points.ToArray().All(point => point.LinkKind == LinkKind.None))
            {
                (from, to) = (Pick(), Pick());
            }
            var lift = (Vector2)trip.transform.position - trip.Feet() + new Vector2(0, 0.015f);
            agent.Warp(new Vector2(from.X, from.Y) + lift);
            trip.Begin(new Vector2(to.X, to.Y) + lift, path.Cost);
        }
    }
}
