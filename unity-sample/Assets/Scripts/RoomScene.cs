#nullable enable

using System;
using Surefoot;
using Surefoot.Unity;
using UnityEngine;

namespace SurefootSample
{
    /// <summary>
    /// A room in 3D, with three walls across it and a walker to send round them. With the link, crates shut both gaps,
    /// and the walker hops over the middle wall.
    /// </summary>
    public sealed class RoomScene : MonoBehaviour
    {
        /// <summary>The middle of its floor, which is out of sight of the other scenes.</summary>
        public static readonly Vector3 Origin = new(200, 0, 0);

        private NavObstacle3D[] _crates = Array.Empty<NavObstacle3D>();
        private NavLink3D? _link;
        private string _lastMove = "Click on the floor.";

        public static RoomScene Build(Camera view, bool withLink)
        {
            var room = new GameObject("Room").AddComponent<RoomScene>();
            room.transform.position = Origin;
            room.gameObject.AddComponent<NavSurface3D>().childrenOnly = true;
            room.Add("Floor", new Vector3(0, -0.5f, 0), new Vector3(10, 1, 10), Color.gray);
            room.AddWall("Left wall", -4, 2);
            room.AddWall("Middle wall", 0, 3);
            room.AddWall("Right wall", 4, 2);
            if (withLink)
            {
                room._crates = new[] { room.AddCrate("Left crate", -2.25f), room.AddCrate("Right crate", 2.25f) };
                room._link = room.gameObject.AddComponent<NavLink3D>();
                (room._link.startPoint, room._link.endPoint) = (new Vector3(0, 0, -1.5f), new Vector3(0, 0, 1.5f));
            }
            room.AddWalker(view, withLink ? 4 : 0);
            return room;
        }

        private void AddWall(string label, float x, float width) =>
            Add(label, new Vector3(x, 0.25f, 0), new Vector3(width, 0.5f, 1), Color.yellow).AddComponent<NavModifier3D>().walkable = false;

        private NavObstacle3D AddCrate(string label, float x) =>
            Add(label, new Vector3(x, 0.5f, 0), new Vector3(1.5f, 1, 1), Color.red).AddComponent<NavObstacle3D>();

        private void AddWalker(Camera view, float x)
        {
            var walker = Add("Walker", new Vector3(x, 1, -4), Vector3.one, Color.cyan, PrimitiveType.Capsule);
            var agent = walker.AddComponent<NavAgent3D>();
            agent.baseOffset = 1;
            agent.MoveEnded += (outcome, reason) => _lastMove = reason == Reason.None ? $"{outcome}" : $"{outcome}: {reason}";
            walker.AddComponent<ClickToMove>().view = view;
        }

        private GameObject Add(string label, Vector3 center, Vector3 size, Color color, PrimitiveType type = PrimitiveType.Cube)
        {
            var part = GameObject.CreatePrimitive(type);
            part.name = label;
            part.transform.SetParent(transform);
            (part.transform.position, part.transform.localScale) = (Origin + center, size);
            part.GetComponent<Renderer>().material.color = color;
            return part;
        }

        /// <summary>Its part of the sample's buttons.</summary>
        public void DrawControls()
        {
            GUILayout.Label(_lastMove);
            if (_link == null)
            {
                return;
            }
            if (GUILayout.Button(_link.activated ? "Switch the link off" : "Switch the link on"))
            {
                _link.activated = !_link.activated;
            }
            var areShut = _crates[0].gameObject.activeInHierarchy;
            if (GUILayout.Button(areShut ? "Take the crates away" : "Put the crates back"))
            {
                Array.ForEach(_crates, crate => crate.gameObject.SetActive(!areShut));
            }
        }
    }
}
