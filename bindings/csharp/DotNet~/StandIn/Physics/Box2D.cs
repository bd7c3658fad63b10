#nullable enable

using System;
using System.Runtime.InteropServices;
using UnityEngine;

namespace StandIn
{
    /// <summary>The calls and structs of box2d.cpp.</summary>
    internal static class Box2D
    {
        private const string Library = "standin_box2d";

        [DllImport(Library)] public static extern void world_reset();

        [DllImport(Library)] public static extern void world_step(float seconds, float gravityX, float gravityY, int isContinuous);

        [DllImport(Library)] public static extern int world_overlap(in Box box, ref int ids, int capacity);

        [DllImport(Library)] public static extern void world_ignore(int first, int second, int ignores);

        [DllImport(Library)] public static extern IntPtr body_create();

        [DllImport(Library)] public static extern void body_destroy(IntPtr body);

        [DllImport(Library)] public static extern void body_configure(IntPtr body, in BodySettings settings);

        [DllImport(Library)] public static extern void body_place(IntPtr body, float x, float y, float angle);

        [DllImport(Library)] public static extern void body_set_velocity(IntPtr body, float x, float y);

        [DllImport(Library)] public static extern void body_read(IntPtr body, out Motion motion);

        [DllImport(Library)] public static extern int body_contacts(IntPtr body, ref Contact contacts, int capacity);

        [DllImport(Library)] public static extern IntPtr collider_create(IntPtr body, int id);

        [DllImport(Library)] public static extern void collider_destroy(IntPtr collider);

        [DllImport(Library)] public static extern void collider_add_shape(IntPtr collider, int isEdges, ref Vector2 points, int count, float radius);

        [DllImport(Library)] public static extern void collider_set_rules(IntPtr collider, in Rules rules);

#pragma warning disable CS0649
        public struct Box
        {
            public Vector2 Min, Max;
        }

        public struct Motion
        {
            public Vector2 Position, Velocity;
            public float Angle, Spin;
        }

        public struct BodySettings
        {
            public int Type, HasFixedRotation;
            public float GravityScale, Damping;
        }

        public struct Rules
        {
            public int Layer, Wanted, Rank;
            public Vector2 Up;
            public float LeastCosine;
        }

        public struct Contact
        {
            public int Own, Other, IsEnabled;
            public Vector2 Normal, Point;
        }
#pragma warning restore CS0649
    }
}
