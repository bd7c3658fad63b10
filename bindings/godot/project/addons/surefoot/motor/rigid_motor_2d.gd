@tool
extends "physics_motor_2d.gd"
## Moves a [RigidBody2D] by its velocity, and only while navigation is driving.

## A body this near to a floor, in metres, stands on it.
const GROUND_REACH := 0.02
## One that moves away from its floor faster than this, in m/s, has jumped.
const LEAVING_SPEED := 0.5

var _motion := PhysicsTestMotionParameters2D.new()
var _hit := PhysicsTestMotionResult2D.new()

var _body: RigidBody2D:
	get:
		return node as RigidBody2D


func body_gravity() -> float:
	return super() * (_body.gravity_scale if _body.gravity_scale > 0 else 1.0)


func configure(profile: Dictionary) -> void:
	super(profile)
	if not Engine.is_editor_hint():
		_body.lock_rotation = true


func read(body: Body, _delta: float) -> void:
	var velocity := _body.linear_velocity
	var ground := _find_ground(GROUND_REACH * space.metre) if gravity > 0 else null
	if ground:
		var leaving := (velocity - ground.get_collider_velocity()).dot(ground.get_normal())
		ground = ground if leaving < LEAVING_SPEED * space.metre else null
	body.position = shape.feet()
	body.velocity = Space.lift(velocity)
	body.grounded = ground != null
	body.ground_velocity = Space.lift(ground.get_collider_velocity()) if ground else Vector3.ZERO
	body.ground_normal = Space.lift(ground.get_normal()) if ground else Vector3.ZERO
	body.held = _body.freeze


func move(command: Command, velocity: Vector3, delta: float) -> void:
	var state := PhysicsServer2D.body_get_direct_state(_body.get_rid())
	if not state or _body.freeze or (not command.has_drive and gravity > 0):
		return
	var wanted := _short_of_walls(Space.flat(velocity), delta)
	# The physics damps this velocity, and then adds its own gravity.
	var damping := maxf(1 - state.total_linear_damp * delta, 0.1)
	_body.linear_velocity = (wanted - state.total_gravity * delta) / damping


func warp(origin: Vector3) -> void:
	super(origin)
	_send_state(Vector2.ZERO)


func save() -> Dictionary:
	return super().merged({"velocity": _body.linear_velocity})


func restore(saved: Dictionary) -> void:
	super(saved)
	_send_state(saved.velocity)


## The physics server owns a rigid body's place, and would put the node back.
func _send_state(velocity: Vector2) -> void:
	var state := PhysicsServer2D.BODY_STATE_TRANSFORM
	PhysicsServer2D.body_set_state(_body.get_rid(), state, _body.global_transform)
	_body.linear_velocity = velocity


## Godot lets a rigid body sink into what it hits by a step's travel, pass a thin floor, and catch
## on a seam between two shapes. This gives the velocity that keeps it just clear, as a character
## is kept. Loose bodies are still pushed.
func _short_of_walls(velocity: Vector2, delta: float) -> Vector2:
	var recovery := Vector2.ZERO
	_motion.from = _body.global_transform
	_motion.recovery_as_collision = true
	# A floor and a wall may both be in the way.
	for count: int in 2:
		_motion.motion = velocity * delta
		# Unlike move_and_collide, this keeps a small push out of a floor in the travel.
		var has_hit := PhysicsServer2D.body_test_motion(_body.get_rid(), _motion, _hit)
		if not has_hit or _hit.get_collider() is RigidBody2D:
			break
		var normal := _hit.get_collision_normal()
		var remainder := _hit.get_remainder() / delta
		recovery = _hit.get_travel() / delta + remainder - velocity
		# A floor pushes straight up, so that a landing on a slope is not turned into a slide.
		var is_floor := gravity > 0 and absf(normal.angle_to(Vector2.UP)) <= max_slope
		var push := Vector2.UP / normal.dot(Vector2.UP) if is_floor else normal
		velocity -= push * minf((remainder - _hit.get_collider_velocity()).dot(normal), 0)
	# The physics itself pushes out a body that is deep in a shape.
	return velocity + recovery.limit_length(MARGIN / delta)
