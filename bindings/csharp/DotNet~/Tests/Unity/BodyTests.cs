#nullable enable

using System.Linq;
using StandIn;
using Surefoot.Unity;
using UnityEngine;
using static Surefoot.Tests.Expect;
using static Surefoot.Tests.Stage;

namespace Surefoot.Tests
{
    /// <summary>Rigidbodies as games really set them up: interpolated, kinematic, frozen and slow.</summary>
    public sealed class BodyTests
    {
        public BodyTests() => Corridor();

        [Test(0.15f), Test(2f)]
        public void Friction_takes_little_off_its_speed(float speed)
        {
            var agent = Enemy(3);
            agent.SetSpeed(speed);
            agent.RequestMoveTo(new Vector2(19, 0));
            Engine.Play(4);
            Near(speed, (agent.Feet().x - 3) / 4, 0.04f);
            That(agent.IsMoving && agent.Feet().y < 0.03f, agent.Feet());
        }

        [Test(RigidbodyType2D.Dynamic), Test(RigidbodyType2D.Kinematic)]
        public void An_interpolated_body_keeps_its_pace_and_its_feet_through_a_refresh(RigidbodyType2D type)
        {
            var agent = Enemy(3);
            var body = agent.GetComponent<Rigidbody2D>();
            (body.bodyType, body.interpolation) = (type, RigidbodyInterpolation2D.Interpolate);
            agent.RequestMoveTo(new Vector2(15, 0));
            Engine.Play(1);
            That(agent.Feet().x > 6.8f && body.position.x - agent.transform.position.x > 0.05f, agent.Feet());
            agent.Refresh();
            That(agent.ResolveStandablePoint(new Vector2(15, 0), out var standable));
            Engine.Play(3);
            Near(standable.x, agent.Feet().x, 0.05f);
            Near(agent.Feet().x, agent.Status.Position.X, 0.01f);
        }

        [Test]
        public void A_held_kinematic_body_is_left_to_the_game()
        {
            var agent = Figure(8).AddComponent<NavAgent2D>();
            var body = agent.GetComponent<Rigidbody2D>();
            body.bodyType = RigidbodyType2D.Kinematic;
            agent.RequestMoveTo(new Vector2(15, 0));
            agent.Held = true;
            Engine.Play(1, afterFrame: () => body.MovePosition(body.position + new Vector2(-0.1f, 0.02f)));
            At(3.1f, 1, agent.Feet());
            agent.Held = false;
            Engine.Play(5);
            At(15, 0, agent.Feet());
        }

        [Test(RigidbodyType2D.Kinematic, true), Test(RigidbodyType2D.Static, true), Test(RigidbodyType2D.Dynamic, false)]
        public void A_frozen_body_is_held_and_not_blocked(RigidbodyType2D type, bool simulated)
        {
            var agent = Enemy(3);
            var body = agent.GetComponent<Rigidbody2D>();
            agent.RequestMoveTo(new Vector2(12, 0));
            Engine.Play(0.5f);
            (body.bodyType, body.simulated) = (type, simulated);
            Engine.Play(3);
            That(agent.IsMoving && agent.Status.Activity == Activity.Held, agent.Status.Activity);
            (body.bodyType, body.simulated) = (RigidbodyType2D.Dynamic, true);
            Engine.Play(3);
            At(12, 0, agent.Feet());
        }

        [Test]
        public void A_body_that_turns_dynamic_is_handed_to_the_physics()
        {
            Crate(7);
            var agent = Enemy(3);
            var body = agent.GetComponent<Rigidbody2D>();
            body.bodyType = RigidbodyType2D.Kinematic;
            agent.RequestMoveTo(new Vector2(12, 0));
            Engine.Play(0.2f);
            body.bodyType = RigidbodyType2D.Dynamic;
            Engine.Play(0.2f);
            That(body.velocity.x > 3, body.velocity);
            Engine.Play(3);
            Equal(Reason.Blocked, agent.Status.LastReason);
        }

        [Test]
        public void The_adapter_leaves_a_kinematic_body_to_the_game()
        {
            var figure = Figure(3);
            figure.GetComponent<Rigidbody2D>().bodyType = RigidbodyType2D.Kinematic;
            var movement = figure.AddComponent<GameMovement>();
            var agent = figure.AddComponent<MyGame.PathAgentAdapter>();
            agent.RequestMoveTo(new Vector2(12, 0));
            Engine.Play(1);
            Equal(Activity.Following, agent.Status.Activity);
            Near(3 + movement.Moves.Sum(move => move.Speed * Time.fixedDeltaTime), agent.Feet().x, 0.01f);
            Engine.Play(2);
            That(!agent.IsMoving && agent.Status.LastOutcome == Outcome.Arrived, agent.Status.LastReason);
            Near(0.015f, agent.Feet().y, 0.001f);
        }

        [Test]
        public void A_child_with_a_rigidbody_of_its_own_is_no_part_of_the_body()
        {
            var (figure, flail) = (Figure(3), Crate(5));
            flail.transform.SetParent(figure.transform);
            var profile = ScriptableObject.CreateInstance<NavProfile2D>();
            profile.FillFrom(figure);
            At(0.8f, 1.6f, profile.size);
        }
    }
}
