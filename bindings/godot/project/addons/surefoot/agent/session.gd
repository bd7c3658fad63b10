@tool
extends RefCounted
## An agent's stay in a level: its profile, its agent in the graph, and its motor.

const BodyShape := preload("../motor/body_shape.gd")
const CharacterMotor2D := preload("../motor/character_motor_2d.gd")
const CharacterMotor3D := preload("../motor/character_motor_3d.gd")
const Intent := preload("intent.gd")
const Log := preload("../log.gd")
const Motor := preload("../motor/motor.gd")
const Profiles := preload("../level/profiles.gd")
const RigidMotor2D := preload("../motor/rigid_motor_2d.gd")
const Space := preload("../space.gd")
const Targets := preload("../level/targets.gd")

var agent: SurefootAgent
var graph: SurefootGraph
var space: Space
var targets: Targets
var motor: Motor
var intent: Intent
var body := Motor.Body.new()
var command := Motor.Command.new()
## The velocity for the body in this step.
var next_velocity := Vector3.ZERO
## Its agent in the graph, or zero until the level is baked for it.
var id := 0
## The profile that it moves by, or zero until that is baked.
var profile := 0
## What its profile is to be made from. Empty until the body has been measured.
var profile_options := {}
## Why the library refused those options, or an empty string.
var refusal := ""

var _profiles: Profiles
var _awaits_profile := true
## The options of the profile that the graph was last told to change to.
var _new_options := {}
var _is_finite := true


func _init(
	of_agent: SurefootAgent,
	in_graph: SurefootGraph,
	in_space: Space,
	profiles: Profiles,
	with_targets: Targets
) -> void:
	agent = of_agent
	graph = in_graph
	space = in_space
	targets = with_targets
	_profiles = profiles
	intent = Intent.new(agent, graph, space, targets)
	var parent := agent.get_parent()
	if parent is CharacterBody2D:
		motor = CharacterMotor2D.new(parent, space)
	elif parent is RigidBody2D:
		motor = RigidMotor2D.new(parent, space)
	elif parent is CharacterBody3D:
		motor = CharacterMotor3D.new(parent, space)
	else:
		motor = Motor.new(parent, space)


func close() -> void:
	motor.release()
	for object: int in ids():
		graph.destroy(object)


## Its objects in the graph.
func ids() -> Array:
	return [id, intent.waypoints].filter(func(object: int) -> bool: return object != 0)


## Works out the profile's options from the body and the profile resource.
func measure() -> void:
	motor.shape = BodyShape.new(motor.node, space.kind)
	var options := agent._profile()._options(motor.body_gravity(), space.kind == Space.Kind.SIDE)
	options.merge(motor.options())
	if options != profile_options:
		profile_options = options
		_awaits_profile = true
		refusal = ""
		if not id:
			motor.configure(options)


## The graph changes a profile only when that is baked, and the body is on no link.
func take_new_profile() -> void:
	if _new_options:
		motor.configure(_new_options)


## Takes its profile if that is baked, and otherwise asks for it.
func find_profile() -> void:
	if not _awaits_profile:
		return
	if profile_options.is_empty():
		measure()
	var found := _profiles.id_of(profile_options)
	refusal = _profiles.refusal_of(profile_options)
	_awaits_profile = not found and not refusal
	if refusal and not Engine.is_editor_hint():
		Log.error(agent, "its profile is refused: " + refusal)
	if found and id:
		_new_options = profile_options
		graph.set_profile(id, found)
		intent.is_stale = true
	if found or not id and not _awaits_profile:
		profile = found


## Reads the body and passes on the orders. Says whether the agent is to be stepped.
func prepare(is_baked: bool, delta: float) -> bool:
	motor.read(body, delta)
	var was_finite := _is_finite
	_is_finite = (body.position + body.velocity).is_finite()
	if not _is_finite:
		if was_finite:
			Log.error(agent, "its body's position or velocity is not finite, so it is paused")
		return false
	if not id and profile and is_baked and not _awaits_profile:
		_join()
	if not id:
		if refusal and agent._pending_goal.is_finite():
			_refuse_goal()
		return false
	body.held = body.held or agent.held
	send_orders(is_baked, delta)
	if is_baked and not _awaits_profile:
		agent._pending_goal = Vector3.INF
	return true


func send_orders(is_baked: bool, delta: float) -> void:
	if intent.update(id, profile_options, delta):
		Log.check(graph, agent)
	if agent._pending_goal.is_finite():
		_send_goal(is_baked)


func apply(delta: float) -> void:
	if not _is_finite:
		return
	next_velocity = motor.next_velocity(body, command, delta)
	if command.action == SurefootAgent.Action.TELEPORT:
		motor.warp(Space.position_of(motor.node) + command.argument - motor.shape.feet())
	elif command.action != SurefootAgent.Action.CUSTOM and (id or not motor.is_built_in()):
		next_velocity = motor.prepare_move(command, next_velocity, delta)
		if agent.moves_body:
			motor.move(command, next_velocity, delta)
	if agent.moves_body and command.driving:
		agent._turn_body(command.facing)


func warp(origin: Vector3) -> void:
	motor.warp(origin)
	if id:
		graph.warp(id, motor.shape.feet())
		Log.check(graph, agent)


func save() -> Dictionary:
	return {
		"id": id,
		"profile": profile,
		"is_dead": agent._is_dead,
		"held": agent.held,
		"goal": agent._pending_goal,
		"intent": intent.save(),
		"motor": motor.save(),
	}


## Takes what [method save] gave, after the graph has been restored. With nothing, it joins afresh.
func restore(saved: Dictionary) -> void:
	id = saved.get("id", 0)
	profile = saved.get("profile", 0)
	_awaits_profile = profile == 0 or _profiles.id_of(profile_options) != profile
	if saved.is_empty():
		intent = Intent.new(agent, graph, space, targets)
		return
	intent.restore(saved.intent)
	motor.restore(saved.motor)
	agent._is_dead = saved.is_dead
	agent.held = saved.held
	agent._pending_goal = saved.goal
	agent._is_goal_sent = false


func _join() -> void:
	var options := {
		"position": body.position,
		"built_in_mover": motor.is_built_in(),
		"tag": agent.get_instance_id()
	}
	id = graph.create_agent(profile, options)
	if Log.check(graph, agent) and agent._is_dead:
		graph.kill(id)


func _send_goal(is_baked: bool) -> void:
	var goal := agent._pending_goal
	# A flyer's origin goes to the point. So does a walker's, if it is too far above its feet.
	if profile_options.flies or not graph.standable_point(profile, goal).is_finite():
		goal += motor.shape.feet() - Space.position_of(motor.node)
	# The way may need a room or a profile that is still being baked.
	if (is_baked and not _awaits_profile) or graph.can_reach(profile, body.position, goal):
		graph.request_move(id, goal)
		agent._is_goal_sent = true
	if not Log.check(graph, agent):
		_refuse_goal()


func _refuse_goal() -> void:
	agent._pending_goal = Vector3.INF
	var ending := ["move_ended", SurefootAgent.Outcome.OBSTRUCTED, SurefootAgent.Reason.UNREACHABLE]
	agent._emit.call_deferred(ending)
