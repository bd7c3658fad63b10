#nullable enable

using System;
using System.Linq;
using static Surefoot.Tests.Expect;

namespace Surefoot.Tests
{
    public sealed class SavingTests : Yard
    {
        [Test]
        public void A_loaded_graph_has_its_objects_and_can_be_edited()
        {
            Graph.CreateLink(new LinkOptions { Kind = LinkKind.Teleport }, new[] { P(9), P(15) });
            using var loaded = Graph.Load(Graph.Save());
            var walker = loaded.GetObjects<Profile>().Single();
            That(walker.CanReach(P(1), P(20)) && walker.GetOptions().Width == 0.8f);
            loaded.GetObjects<Link>().Single().Dispose();
            That(!walker.CanReach(P(1), P(20)));
        }

        [Test]
        public void A_saved_room_fills_the_gap_until_it_is_disposed()
        {
            using var apart = new Graph();
            apart.AddSegment(P(10), P(14));
            apart.Commit();
            var room = Graph.AddSaved(apart.Save());
            Graph.Commit();
            That(Walker.CanReach(P(1), P(20)));
            room.Dispose();
            Graph.Commit();
            That(!Walker.CanReach(P(1), P(20)));
        }

        [Test]
        public void Bad_bytes_are_refused_by_cause_and_leave_nothing()
        {
            var (bytes, live) = (Graph.Save(), Library.LiveObjects);
            Equal(Status.TruncatedData, Throws<SurefootException>(() => Graph.Load(bytes.AsSpan(0, 50))).Status);
            bytes[50] ^= 1;
            Throws<SurefootException>(() => Graph.AddSaved(bytes), "checksum");
            Equal(live, Library.LiveObjects);
        }
    }
}
