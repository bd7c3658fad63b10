#nullable enable

using Surefoot.Unity;
using UnityEngine;

namespace SurefootSample
{
    /// <summary>Moves a platform from each of its stops to the next. Surefoot only watches it.</summary>
    [RequireComponent(typeof(NavPlatform2D))]
    public sealed class Shuttle : MonoBehaviour
    {
        [Tooltip("In m/s.")]
        public float speed = 2;

        [Tooltip("Seconds that it rests at each stop.")]
        public float rest = 1;

        private int _next;
        private float _leavesAt;

        public (Vector2 Place, int Next, float RestLeft) Save() => (GetComponent<Rigidbody2D>().position, _next, _leavesAt - Time.time);

        public void Load((Vector2 Place, int Next, float RestLeft) saved) =>
            (GetComponent<Rigidbody2D>().position, _next, _leavesAt) = (saved.Place, saved.Next, Time.time + saved.RestLeft);

        private void FixedUpdate()
        {
            var (body, stops) = (GetComponent<Rigidbody2D>(), GetComponent<NavPlatform2D>().stops);
            if (Vector2.Distance(body.position, stops[_next].position) < 0.001f)
            {
                (_next, _leavesAt) = ((_next + 1) % stops.Length, Time.time + rest);
            }
            if (Time.time >= _leavesAt)
            {
                body.MovePosition(Vector2.MoveTowards(body.position, stops[_next].position, speed * Time.fixedDeltaTime));
            }
        }
    }
}
