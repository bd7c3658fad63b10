@tool
extends RefCounted
## Tells the graph what an agent's properties say that it is to do: its mode, targets, patrol,
## tactics and brain.

const Space := preload("../space.gd")
const Targets := preload("../level/targets.gd")

## Seconds between two looks at a group of targets.
const RETARGET_TIME := 0.4
## The library's Senses.
const BY_RANGE := 0
const BY_SIGHT := 1

## Whether a property has changed since the graph was told.
var is_stale := true
var waypoints := 0

var _agent: SurefootAgent
var _graph: SurefootGraph
var _space: Space
var _targets: Targets
## By the name of each of the graph's setters, what it was last given. Giving the same again could
## restart a patrol.
var _sent := {}
## By the instance id of each waypoint, where it was when it was first used.
var _waypoint_places := {}
var _until_retarget := 0.0
var _faced: Node


func _init(agent: SurefootAgent, graph: SurefootGraph, space: Space, targets: Targets) -> void:
	_agent = agent
	_graph = graph
	_space = space
	_targets = targets


## Says whether it may have called the graph.
func update(id: int, profile_options: Dictionary, delta: float) -> bool:
	_until_retarget -= delta
	if not is_stale and _until_retarget > 0 and not is_instance_valid(_faced):
		return false
	if is_stale:
		_send_settings(id, profile_options)
	if is_stale or _until_retarget <= 0:
		_until_retarget = RETARGET_TIME
		_send_mode(id)
	is_stale = false
	if is_instance_valid(_faced) and _faced.is_inside_tree():
		_graph.face(id, Space.position_of(_faced))
	return true


func save() -> Array:
	return [waypoints, _sent.duplicate(), _until_retarget, _agent.mode]


func restore(saved: Array) -> void:
	_agent.mode = saved[3]
	# Properties are the game's, and stay as they are now.
	is_stale = true
	waypoints = saved[0]
	_sent = (saved[1] as Dictionary).duplicate()
	_until_retarget = saved[2]


func _send_settings(id: int, profile_options: Dictionary) -> void:
	var distances := _agent._distances()
	var scale := _agent.speed_scale
	_send(
		&"set_speeds", [id, profile_options.walk_speed * scale, profile_options.run_speed * scale]
	)
	_send(&"set_stop_distance", [id, distances.stop])
	var handling := {
		"avoids": _agent.avoidance_enabled,
		"priority": _agent.avoidance_priority,
		"stopping_distance": distances.stop,
		"makes_way": _agent.moves_body,
		"spacing": distances.spacing,
	}
	_send(&"set_handling", [id, handling])
	var tactics := {
		"min_distance": distances.min,
		"max_distance": distances.max,
		"flee_distance": distances.flee,
		"needs_sight": _agent.needs_sight,
	}
	_send(&"set_tactics", [id, tactics])
	_send_patrol(id, distances.patrol)
	var patrols := _agent.mode == SurefootAgent.Mode.PATROL
	var rest := SurefootAgent.BrainState.PATROL if patrols else SurefootAgent.BrainState.IDLE
	var brain := {
		"senses": BY_SIGHT if _agent.needs_sight else BY_RANGE,
		"alert_range": distances.alert,
		"chase_range": distances.chase,
		"chase_mode": _agent.chase_mode,
		"entry_state": rest,
		"rest_state": rest,
	}
	_send(&"set_brain", [id, brain if _agent.brain_enabled else {}])


func _send_patrol(id: int, radius: float) -> void:
	var points := PackedVector3Array()
	for node: Variant in _agent._waypoints():
		if is_instance_valid(node) and (node as Node).is_inside_tree():
			var key := (node as Node).get_instance_id()
			points.append(_waypoint_places.get_or_add(key, Space.position_of(node)))
	if points and not waypoints:
		waypoints = _graph.create_waypoints(points)
	if waypoints:
		_send(&"set_waypoints", [waypoints, points])
	var patrol := {
		"strategy": _agent.patrol,
		"min_pause": _agent.min_pause,
		"max_pause": _agent.max_pause,
		"radius": radius if radius != 0 else INF,
		"ping_pong": _agent.ping_pong,
	}
	if waypoints:
		patrol.waypoints = waypoints
	_send(&"set_patrol", [id, patrol])


func _send_mode(id: int) -> void:
	_faced = null
	if _agent.brain_enabled:
		_sent.erase(&"mode")
		_send(&"set_brain_targets", [id, PackedInt64Array(_candidates().map(_targets.id_of))])
		return
	_sent.erase(&"set_brain_targets")
	var mode := _agent.mode
	var nearest := _nearest() if mode >= SurefootAgent.Mode.FACE else null
	var order := [
		&"set_mode", id, mode if mode < SurefootAgent.Mode.FACE else SurefootAgent.Mode.IDLE
	]
	if nearest and mode == SurefootAgent.Mode.FACE:
		_faced = nearest
	elif nearest:
		var calls := {
			SurefootAgent.Mode.FOLLOW: &"approach",
			SurefootAgent.Mode.KEEP_DISTANCE: &"keep_distance",
			SurefootAgent.Mode.FLEE: &"flee",
		}
		order = [calls.get(mode, &"approach"), id, _targets.id_of(nearest)]
	if _sent.get(&"mode") != [mode, order]:
		_sent[&"mode"] = [mode, order]
		_graph.callv(order[0], order.slice(1))


func _send(setter: StringName, arguments: Array) -> void:
	if _sent.get(setter) != arguments:
		_sent[setter] = arguments
		_graph.callv(setter, arguments)


func _candidates() -> Array:
	var nodes := []
	if is_instance_valid(_agent.target):
		nodes = [_agent.target]
	elif _agent.target_group:
		nodes = _agent.get_tree().get_nodes_in_group(_agent.target_group)
	return nodes.filter(_can_be_target)


func _can_be_target(node: Node) -> bool:
	return _space.holds(node) and node.is_inside_tree() and node != _agent.get_parent()


func _nearest() -> Node:
	var from := Space.position_of(_agent.get_parent())
	var nearest: Node
	var least := INF
	for node: Node in _candidates():
		var distance := from.distance_to(Space.position_of(node))
		if distance < least:
			nearest = node
			least = distance
	return nearest
