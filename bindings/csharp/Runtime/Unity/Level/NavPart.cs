#nullable enable

namespace Surefoot.Unity
{
    /// <summary>A part of the level that is one native object. Disable it to take it out.</summary>
    public abstract class NavPart : NavComponent
    {
        private NavSurface? _host;

        private protected NavPart()
        {
        }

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

        private void NoteChange()
        {
            if (Native is Group)
            {
                _host!.MarkGeometryChanged();
            }
        }
    }
}
