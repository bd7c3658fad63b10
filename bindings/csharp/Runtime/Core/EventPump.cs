#nullable enable

using System;
using Surefoot.Native;
using static Surefoot.Native.Calls;
using static Surefoot.Native.Imports;

namespace Surefoot
{
    /// <summary>
    /// Turns a graph's polled events into C# events. It empties the native queue before it raises any, so that
    /// handlers which cause further events cannot keep it going for ever.
    /// </summary>
    internal sealed unsafe class EventPump
    {
        private SurefootEvent[] _events = new SurefootEvent[64];
        private int _next;
        private int _count;
        private bool _raising;

        public void Raise(Graph graph)
        {
            if (_raising)
            {
                return;
            }
            Poll(graph);
            _raising = true;
            try
            {
                while (_next < _count && !graph.IsDisposed)
                {
                    Deliver(graph, _events[_next++]);
                }
            }
            finally
            {
                _raising = false;
            }
        }

        /// <summary>Drops the events that have been polled and not yet raised.</summary>
        public void Clear() => _next = _count = 0;

        private static void Deliver(Graph graph, in SurefootEvent raw)
        {
            if (raw.kind == SurefootEventKind.Overflow)
            {
                graph.RaiseEventsLost((long)raw.lost);
            }
            graph.Find<Agent>(raw.agent.id)?.Raise(raw);
        }

        private void Poll(Graph graph)
        {
            // What a throwing handler left goes first.
            _count -= _next;
            Array.Copy(_events, _next, _events, 0, _count);
            _next = 0;
            do
            {
                if (_count == _events.Length)
                {
                    Array.Resize(ref _events, _count * 2);
                }
                uint taken, room = (uint)(_events.Length - _count);
                fixed (SurefootEvent* free = &_events[_count])
                {
                    Check(surefoot_graph_poll_events(graph.Handle, free, room, SizeOf<SurefootEvent>(), &taken));
                }
                _count += (int)taken;
            }
            while (_count == _events.Length);
        }
    }
}
