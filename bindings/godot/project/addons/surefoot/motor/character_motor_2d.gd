@tool
extends "physics_motor_2d.gd"
## Moves a [CharacterBody2D] with [method CharacterBody2D.move_and_slide].

## The velocity by which Godot is going to carry the body in this step.
var _carried := Vector2.ZERO
## After a warp, what the body says of its floor is of the place that it left.
var _was_placed := false

var _body: CharacterBody2D:
	get:
		return node as CharacterBody2D


func configure(profile: Dictionary) -> void:
	super(profile)
	if gravity == 0 and not Engine.is_editor_hint():
		_body.motion_mode = CharacterBody2D.MOTION_MODE_FLOATING
	elif not Engine.is_editor_hint():
		_body.motion_mode = CharacterBody2D.MOTION_MODE_GROUNDED


func read(body: Body, delta: float) -> void:
	var character := _body
	var is_on_floor := character.is_on_floor() and not _was_placed
	_was_placed = false
	_carried = Vector2.ZERO
	var normal := character.get_floor_normal() if is_on_floor else Vector2.ZERO
	if is_on_floor:
		_carried = character.get_platform_velocity()
	elif gravity > 0 and character.velocity.y >= 0:
		var ground := _find_ground(character.safe_margin)
		normal = ground.get_normal() if ground else Vector2.ZERO
	# A platform has already moved in this step, and its rider is about to follow.
	body.position = shape.feet() + Space.lift(_carried * delta)
	body.velocity = Space.lift(character.velocity + _carried)
	body.ground_velocity = Space.lift(_carried)
	body.ground_normal = Space.lift(normal)
	body.grounded = normal != Vector2.ZERO
	body.held = false


func next_velocity(body: Body, command: Command, delta: float) -> Vector3:
	return super(body, command, delta) - Space.lift(_carried)


func move(command: Command, velocity: Vector3, _delta: float) -> void:
	var character := _body
	var was_on_floor := character.is_on_floor()
	character.velocity = Space.flat(velocity)
	character.move_and_slide()
	if was_on_floor and command.gravity_scale == 0 and command.action == SurefootAgent.Action.NONE:
		character.apply_floor_snap()


func warp(origin: Vector3) -> void:
	super(origin)
	_body.velocity = Vector2.ZERO
	_was_placed = true


func save() -> Dictionary:
	return super().merged({"velocity": _body.velocity, "is_on_floor": _body.is_on_floor()})


func restore(saved: Dictionary) -> void:
	super(saved)
	# Only a move changes what the body says of its floor.
	_body.velocity = Vector2.DOWN if saved.is_on_floor else Vector2.UP
	_body.move_and_slide()
	super(saved)
	_body.velocity = saved.velocity
