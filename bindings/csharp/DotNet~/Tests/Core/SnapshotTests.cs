#nullable enable

using System;
using System.Linq;
using static Surefoot.Tests.Expect;

namespace Surefoot.Tests
{
    public sealed class SnapshotTests : Yard
    {
        [Test]
        public void A_rollback_gives_the_same_moves_and_the_same_checksum()
        {
            Agent.RequestMove(P(20));
            Play(0.5f);
            var saved = Graph.Snapshot();
            Play(1);
            var (x, checksum) = (X, Graph.SnapshotChecksum(Graph.Snapshot()));
            Graph.Restore(saved);
            That(X < x && Graph.SnapshotChecksum(saved) != checksum);
            Play(1);
            Equal((x, checksum), (X, Graph.SnapshotChecksum(Graph.Snapshot())));
        }

        [Test]
        public void What_was_disposed_is_back_and_what_was_made_since_is_disposed()
        {
            var (target, door, restores) = (Agent.AsTarget(), Graph.CreateObstacle(new ObstacleOptions()), 0);
            Agent.Tag = "ogre";
            Graph.Restored += () => restores++;
            var saved = Graph.Snapshot();
            Agent.Dispose();
            door.Dispose();
            var later = AddAgent(5);
            var future = Graph.Snapshot();

            Graph.Restore(saved);
            That(!Agent.IsDisposed && !door.IsDisposed && !target.IsDisposed && later.IsDisposed);
            That(Graph.GetAgents().Single() == Agent && Agent.Tag is "ogre" && Agent.AsTarget() == target && X == 1);
            Graph.Restore(future);
            That(Agent.IsDisposed && door.IsDisposed && target.IsDisposed && !later.IsDisposed && restores == 2);
        }

        [Test]
        public void A_saved_game_opens_on_another_graph_where_objects_are_found_by_their_saved_tags()
        {
            var runner = Graph.CreateProfile(new ProfileOptions { RunSpeed = 9 });
            using var other = Graph.Load(Graph.Save());
            other.GetObjects<Profile>()[1].Dispose();
            var ogre = Graph.CreateAgent(runner, new AgentOptions { Position = P(2), SavedTag = 7 });
            ogre.Approach(Graph.CreateTarget(P(8), 9));
            var stale = other.CreateTarget(P(3));

            other.Restore(Graph.Snapshot());
            var found = other.GetAgents().Single(agent => agent.SavedTag == 7);
            That(found.Profile.GetOptions().RunSpeed == 9 && found.CurrentTarget?.SavedTag == 9 && stale.IsDisposed);
        }

        [Test]
        public void A_refused_snapshot_leaves_every_object_as_it_was()
        {
            var saved = Graph.Snapshot();
            var later = AddAgent(5);
            Equal(Status.TruncatedData, Throws<SurefootException>(() => Graph.Restore(saved.AsSpan(0, 50))).Status);
            Graph.AddSegment(P(10), P(14));
            Graph.Commit();
            Throws<SurefootException>(() => Graph.Restore(saved), "other geometry");
            That(!later.IsDisposed && !later.IsMoving);
        }

        [Test]
        public void A_recording_grows_with_each_step_until_it_is_stopped()
        {
            Throws<SurefootException>(() => Graph.StartRecording(new RecordingOptions { MaxBytes = 100 }), "max_bytes");
            Graph.StartRecording();
            var before = Graph.GetRecording();
            Play(1);
            That(Graph.GetRecording().Length > before.Length + 1000 && before.Take(8).SequenceEqual("SUREPLAY".Select(it => (byte)it)));
            Graph.StopRecording();
            Throws<SurefootException>(() => Graph.GetRecording(), "not recording");
        }

        [Test]
        public void Steady_rollbacks_make_no_garbage()
        {
            var buffer = Array.Empty<byte>();
            Equal(0, BytesAllocatedBy(() =>
            {
                var count = Graph.Snapshot(ref buffer);
                Graph.Restore(buffer.AsSpan(0, count));
            }));
        }
    }
}
