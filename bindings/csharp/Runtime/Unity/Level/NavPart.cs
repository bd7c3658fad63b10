#nullable enable

using System;

namespace Surefoot.Unity
{
    /// <summary>A part of the level that is one native object. Disable it to take it out.</summary>
    public abstract class NavPart : NavComponent
    {
        private NavSurface? _host;

        private protected NavPart()
        {
        }

        internal override GraphObject? Attachment => Native;

        private protected GraphObject? Native { get; private set; }

        /// <summary>Creates its object on any graph: the editor previews on one of its own.</summary>
        internal abstract GraphObject? Create(NavSurface surface, Graph graph);

        /// <summary>Passes on how it has moved or changed. It may be called at any time.</summary>
        internal virtual void FollowScene()
        {
        }

        internal override void BeforeStep() => FollowScene();

        internal override void Attach(NavSurface surface, Graph graph)
        {
            (_host, Native) = (surface, Create(surface, graph));
            if (Native != null)
            {
                Native.Tag = this;
            }
            NoteChange();
        }

        internal override void Detach(bool forGood)
        {
            Native?.Dispose();
            NoteChange();
            (_host, Native) = (null, null);
        }

        internal sealed override Memento? Remember()
        {
            var (host, native) = (_host, Native);
            return native == null || IsGeometry ? null : new Memento(native, new Action(() => (_host, Native) = (host, native)) + RememberTold());
        }

        /// <summary>Gives what puts back its note of what the native object was last told.</summary>
        private protected virtual Action? RememberTold() => null;

        private void NoteChange()
        {
            if (Native != null && IsGeometry)
            {
                _host!.MarkGeometryChanged();
            }
        }
    }
}
