@tool
extends RefCounted
## Reads a body, and carries out commands on it. This one is for a node with no physics, which the
## library's built-in mover moves. The scripts that extend it are for Godot's physics bodies.

const Body := preload("body.gd")
const BodyShape := preload("body_shape.gd")
const Command := preload("command.gd")
const Space := preload("../space.gd")

## How fast a body that nothing drives comes to rest, in m/s².
const FRICTION := 20.0
## Godot takes a floor this much steeper than a body's limit, in degrees. A 45° tile needs that.
const SLOPE_SLACK := 0.5
const STEEPEST_SLOPE := 80.0

var node: Node
var space: Space
var shape: BodyShape
## Zero for a flyer, and for a body that is seen from above.
var gravity := 0.0
var max_slope := deg_to_rad(45)


func _init(of_node: Node, in_space: Space) -> void:
	node = of_node
	space = in_space
	shape = BodyShape.new(node, space.kind)


static func place(body: Node, origin: Vector3) -> void:
	if body is Node2D:
		(body as Node2D).global_position = Space.flat(origin)
	elif body is Node3D:
		(body as Node3D).global_position = origin


func is_built_in() -> bool:
	return true


## The gravity that the body has from the project. The library wants some even where it is unused.
func body_gravity() -> float:
	var setting := "physics/%s/default_gravity" % ("3d" if node is Node3D else "2d")
	var project: float = ProjectSettings.get_setting(setting)
	return project if project > 0 else 9.8 * space.metre


## The profile's options that come from the body.
func options() -> Dictionary:
	var has_shape := shape.size != Vector2.ZERO
	var slope: float = (
		node.get(&"floor_max_angle") if &"floor_max_angle" in node else deg_to_rad(45)
	)
	return {
		"width": shape.size.x if has_shape else 0.8 * space.metre,
		"height": shape.size.y if has_shape else 1.6 * space.metre,
		"corner_radius": shape.corner_radius,
		"max_slope": minf(snappedf(rad_to_deg(slope), 0.01) + SLOPE_SLACK, STEEPEST_SLOPE),
	}


## Takes the options of the profile that the body is to move by.
func configure(profile: Dictionary) -> void:
	gravity = 0.0 if profile.flies or space.kind == Space.Kind.TOP_DOWN else profile.gravity
	max_slope = deg_to_rad(profile.max_slope)


## Writes what the body is doing.
func read(body: Body, _delta: float) -> void:
	body.position = shape.feet()
	body.held = false


## The velocity for the body in this step, in the world and with gravity.
func next_velocity(body: Body, command: Command, delta: float) -> Vector3:
	var down := Vector3.DOWN if node is Node3D else Vector3.UP
	var velocity := command.drive_velocity
	if not command.has_drive:
		velocity = body.velocity
		if body.grounded or gravity == 0:
			var own := velocity - body.ground_velocity
			var rising := down * minf(own.dot(down), 0) if gravity > 0 else Vector3.ZERO
			var sliding := own.slide(down) if gravity > 0 else own
			velocity = body.ground_velocity + rising
			velocity += sliding.move_toward(Vector3.ZERO, FRICTION * space.metre * delta)
	return velocity + down * gravity * command.gravity_scale * delta


## Does what a move needs, whether the motor or the game's script then makes it, and returns the
## velocity to make it with.
func prepare_move(_command: Command, velocity: Vector3, _delta: float) -> Vector3:
	return velocity


func move(command: Command, _velocity: Vector3, _delta: float) -> void:
	place(node, Space.position_of(node) + command.position - shape.feet())


## Puts the body's origin somewhere, at rest.
func warp(origin: Vector3) -> void:
	place(node, origin)
	node.reset_physics_interpolation()


## Undoes what it has done to the body for the time being.
func release() -> void:
	pass


func save() -> Dictionary:
	return {"transform": node.get(&"global_transform")}


func restore(saved: Dictionary) -> void:
	node.set(&"global_transform", saved.transform)
	node.reset_physics_interpolation()
