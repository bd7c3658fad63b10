#nullable enable

using UnityEngine;

namespace SurefootSample
{
    /// <summary>All that the sample draws, so that it needs no assets.</summary>
    public static class Rectangle
    {
        public static GameObject Create(string name, Vector2 center, Vector2 size, Color color)
        {
            var rectangle = new GameObject(name);
            rectangle.transform.position = center;
            rectangle.transform.localScale = new Vector3(size.x, size.y, 1);
            var renderer = rectangle.AddComponent<SpriteRenderer>();
            renderer.sprite = Sprite.Create(Texture2D.whiteTexture, new Rect(0, 0, 1, 1), Vector2.one / 2, 1);
            renderer.color = color;
            return rectangle;
        }
    }
}
