#nullable enable

using UnityEngine;

namespace SurefootSample
{
    /// <summary>The things that the side-view scenes are built of. None of it is Surefoot's.</summary>
    public static class Props
    {
        /// <summary>
        /// Characters pass through each other. This is Unity's Ignore Raycast layer, which every project has.
        /// </summary>
        public const int Characters = 2;

        public static readonly Color Wood = new(0.6f, 0.4f, 0.2f), Orange = new(1, 0.6f, 0);

        public static GameObject Character(string name, Vector2 feet, Color color)
        {
            var size = new Vector2(0.8f, 1.2f);
            var character = Box(name, feet + new Vector2(0, size.y / 2), size, color);
            character.layer = Characters;
            var body = character.AddComponent<Rigidbody2D>();
            body.gravityScale = 2.5f;
            body.freezeRotation = true;
            body.interpolation = RigidbodyInterpolation2D.Interpolate;
            return character;
        }

        public static GameObject Box(string name, Vector2 center, Vector2 size, Color color)
        {
            var box = Rectangle.Create(name, center, size, color);
            box.AddComponent<BoxCollider2D>().size = Vector2.one;
            return box;
        }

        public static Transform Marker(string name, Vector2 place)
        {
            var marker = new GameObject(name).transform;
            marker.position = place;
            return marker;
        }
    }
}
