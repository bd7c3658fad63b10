@tool
extends RefCounted
## The library's command for a body in one step, with what its motor makes of that.

var driving := false
## The wanted velocity, relative to the ground.
var velocity := Vector3.ZERO
## A [enum SurefootAgent.Action].
var action := 0
## The velocity of a jump, or the end of a teleport or of a custom link.
var argument := Vector3.ZERO
var facing := Vector3.ZERO
## Where the built-in mover has put the feet.
var position := Vector3.ZERO
## Whether the motor has a velocity to set, in the world and before gravity.
var has_drive := false
var drive_velocity := Vector3.ZERO
var gravity_scale := 1.0
var passes_one_ways := false
