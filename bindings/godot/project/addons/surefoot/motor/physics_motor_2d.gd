@tool
extends "motor.gd"
## What the motors of 2D physics bodies share: finding the ground, and passing one-way floors.

const OneWayPass := preload("one_way_pass.gd")

## A round body on a ledge's corner has a contact this steep, whatever its profile.
const CORNER_SLOPE := deg_to_rad(60)
## Godot's usual margin for a contact, in pixels.
const MARGIN := 0.08

var _one_ways: OneWayPass


func _init(of_node: Node, in_space: Space) -> void:
	super(of_node, in_space)
	_one_ways = OneWayPass.new(node as PhysicsBody2D, space.metre)


func is_built_in() -> bool:
	return false


func prepare_move(command: Command, velocity: Vector3, delta: float) -> Vector3:
	if space.kind == Space.Kind.SIDE and command.driving:
		var bounds := Rect2(Space.flat(shape.feet()) - shape.size * Vector2(0.5, 1), shape.size)
		var travel := Space.flat(velocity) * delta
		velocity.y = (
			_one_ways.update(bounds, shape.corner_radius, travel, command.passes_one_ways) / delta
		)
	else:
		_one_ways.release()
	return velocity


func release() -> void:
	_one_ways.release()


## The floor within this many pixels under the body, or null.
func _find_ground(reach: float) -> KinematicCollision2D:
	var hit := (node as PhysicsBody2D).move_and_collide(Vector2(0, reach), true, MARGIN, true)
	return hit if hit and hit.get_angle() <= maxf(max_slope, CORNER_SLOPE) else null
