#nullable enable

using UnityEngine;

namespace SurefootSample
{
    /// <summary>Runs with the arrow keys and jumps with the space bar. It knows nothing of Surefoot.</summary>
    public sealed class Player : MonoBehaviour
    {
        private const float RunSpeed = 7;
        private const float JumpSpeed = 13.5f;

        private readonly ContactPoint2D[] _contacts = new ContactPoint2D[16];
        private Rigidbody2D _body = null!;

#if UNITY_6000_0_OR_NEWER
        private Vector2 Velocity { get => _body.linearVelocity; set => _body.linearVelocity = value; }
#else
        private Vector2 Velocity { get => _body.velocity; set => _body.velocity = value; }
#endif

        private void Awake() => _body = GetComponent<Rigidbody2D>();

        private void FixedUpdate()
        {
            var jumps = Input.GetButton("Jump") && IsGrounded();
            Velocity = new Vector2(RunSpeed * Input.GetAxisRaw("Horizontal"), jumps ? JumpSpeed : Velocity.y);
        }

        private bool IsGrounded()
        {
            var count = _body.GetContacts(_contacts);
            for (var i = 0; i < count; i++)
            {
                if (_contacts[i].enabled && _contacts[i].normal.y > 0.5f)
                {
                    return Velocity.y < 1;
                }
            }
            return false;
        }
    }
}
