@tool
extends "motor.gd"
## Moves a [CharacterBody3D] with [method CharacterBody3D.move_and_slide], and takes it up and down
## steps, which Godot does not.

## A step may be this much higher than the profile says, in metres, since a bake rounds heights.
const STEP_SLACK := 0.1
## How far past an edge that the body rests on to look for the step's top, in metres.
const PAST_EDGE := 0.03
## A move that gets less than this share of its way has met something.
const HINDERED := 0.9

var _step_height := 0.0
## Whether it rests on the edge of a step, which Godot takes for a wall.
var _is_on_edge := false

var _body: CharacterBody3D:
	get:
		return node as CharacterBody3D


func is_built_in() -> bool:
	return false


func configure(profile: Dictionary) -> void:
	super(profile)
	_step_height = profile.step_height + STEP_SLACK if profile.step_height > 0 else 0.0


func read(body: Body, _delta: float) -> void:
	var character := _body
	var is_on_floor := character.is_on_floor()
	var carried := character.get_platform_velocity() if is_on_floor else Vector3.ZERO
	body.position = shape.feet()
	body.velocity = character.velocity + carried
	body.ground_velocity = carried
	body.ground_normal = character.get_floor_normal() if is_on_floor else Vector3.ZERO
	body.grounded = is_on_floor or _is_on_edge
	body.held = false


func next_velocity(body: Body, command: Command, delta: float) -> Vector3:
	return super(body, command, delta) - body.ground_velocity


func move(command: Command, velocity: Vector3, delta: float) -> void:
	var character := _body
	var was_grounded := character.is_on_floor() or _is_on_edge
	var is_led := command.gravity_scale == 0 and command.action == SurefootAgent.Action.NONE
	var rests := _is_on_edge and not command.has_drive and velocity.y <= 0
	_is_on_edge = false
	if gravity > 0 and was_grounded and (is_led or rests):
		_walk(velocity.slide(Vector3.UP), delta)
	else:
		character.velocity = velocity
		character.move_and_slide()


func warp(origin: Vector3) -> void:
	super(origin)
	_body.velocity = Vector3.ZERO
	_is_on_edge = false


func save() -> Dictionary:
	var own := {
		"velocity": _body.velocity, "is_on_floor": _body.is_on_floor(), "is_on_edge": _is_on_edge
	}
	return super().merged(own)


func restore(saved: Dictionary) -> void:
	super(saved)
	# Only a move changes what the body says of its floor.
	_body.velocity = (Vector3.DOWN if saved.is_on_floor else Vector3.UP) * 0.1
	_body.move_and_slide()
	super(saved)
	_body.velocity = saved.velocity
	_is_on_edge = saved.is_on_edge


func _walk(velocity: Vector3, delta: float) -> void:
	var character := _body
	var start := character.global_position
	var travel := velocity * delta
	character.velocity = velocity
	character.move_and_slide()
	var gained := (character.global_position - start).dot(travel)
	if gained < HINDERED * travel.length_squared() and _step_over(start, travel, gained):
		character.velocity = velocity
	elif not character.is_on_floor():
		_settle(_step_height, shape.feet().y)
	character.apply_floor_snap()


## Tries the move again from a step higher up, and keeps that if it gets farther and finds a floor.
func _step_over(start: Vector3, travel: Vector3, gained: float) -> bool:
	var character := _body
	var hindered := character.global_position
	character.global_position = start
	var feet := shape.feet().y
	character.move_and_collide(Vector3.UP * _step_height)
	var lifted := character.global_position.y - start.y
	var hit := character.move_and_collide(travel)
	if hit:
		character.move_and_collide(hit.get_remainder().slide(hit.get_normal()).slide(Vector3.UP))
	var is_better := (
		(character.global_position - start).dot(travel) > gained + 0.05 * travel.length_squared()
	)
	if is_better and _settle(lifted + _step_height, feet):
		return true
	character.global_position = hindered
	return false


## Lowers the body on to a floor that is at most a step above [param feet], if there is one.
func _settle(reach: float, feet: float) -> bool:
	var hit := _body.move_and_collide(Vector3.DOWN * reach, true)
	if not hit or hit.get_collider() is CharacterBody3D:
		return false
	var is_slope := hit.get_angle() <= max_slope
	var rise := shape.feet().y + hit.get_travel().y if is_slope else hit.get_position().y
	if rise > feet + _step_height or not (is_slope or _is_edge_of_floor(hit)):
		return false
	_body.global_position.y += hit.get_travel().y
	_is_on_edge = true
	return true


func _is_edge_of_floor(hit: KinematicCollision3D) -> bool:
	var past := hit.get_position() - hit.get_normal().slide(Vector3.UP).normalized() * PAST_EDGE
	var reach := Vector3.UP * 2 * PAST_EDGE
	var ray := PhysicsRayQueryParameters3D.create(
		past + reach, past - reach, _body.collision_mask, [_body.get_rid()]
	)
	var top := _body.get_world_3d().direct_space_state.intersect_ray(ray)
	return top and (top.normal as Vector3).angle_to(Vector3.UP) <= max_slope
