@tool
extends RefCounted
## What an agent's body is doing before a step.

## The middle of its feet.
var position := Vector3.ZERO
## In the world, with that of the ground.
var velocity := Vector3.ZERO
var ground_velocity := Vector3.ZERO
var ground_normal := Vector3.ZERO
var grounded := false
var held := false
