#nullable enable

using UnityEngine;

namespace Surefoot.Unity
{
    /// <summary>The link that an agent is on.</summary>
    public readonly struct NavLinkData
    {
        internal NavLinkData(in AgentStatus status, NavLink3D? link) =>
            (kind, startPos, endPos, owner) = (status.LinkKind, status.LinkFrom.ToUnity3D(), status.LinkTo.ToUnity3D(), link);

        /// <summary>Whether it is on one at all.</summary>
        public bool valid => kind != LinkKind.None;

        /// <summary>Of what kind.</summary>
        public LinkKind kind { get; }

        /// <summary>Where the feet get on.</summary>
        public Vector3 startPos { get; }

        /// <summary>Where the feet get off.</summary>
        public Vector3 endPos { get; }

        /// <summary>Its component. Null for a generated jump or drop.</summary>
        public NavLink3D? owner { get; }
    }
}
