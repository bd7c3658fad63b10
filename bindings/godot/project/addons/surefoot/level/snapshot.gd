@tool
class_name SurefootSnapshot
extends RefCounted
## A moment of a [SurefootLevel], from [method SurefootLevel.take_snapshot].
##
## It holds every agent with its body, move, patrol and brain. It lasts until its level leaves the
## tree, and cannot be written to a file.

const Session := preload("../agent/session.gd")
const Simulation := preload("simulation.gd")

var _graph_id: int
var _bytes: PackedByteArray
var _profiles: Dictionary
var _targets: Dictionary
var _parts: Dictionary
var _sessions := {}


func _take(simulation: Simulation) -> void:
	_graph_id = simulation.graph.get_instance_id()
	_bytes = simulation.graph.snapshot()
	_profiles = simulation.profiles.known.duplicate()
	_targets = simulation.targets.entries.duplicate()
	_parts = simulation.parts.entries.duplicate()
	for key: int in simulation.sessions:
		_sessions[key] = (simulation.sessions[key] as Session).save()


func _is_of(simulation: Simulation) -> bool:
	return simulation and simulation.graph.get_instance_id() == _graph_id


func _restore(simulation: Simulation) -> void:
	if not simulation.graph.restore(_bytes):
		return
	simulation.profiles.known = _profiles.duplicate()
	simulation.targets.entries = _targets.duplicate()
	simulation.parts.restore(_parts)
	var owned := {}
	var ids := simulation.targets.ids() + simulation.parts.ids()
	for key: int in simulation.sessions:
		var session: Session = simulation.sessions[key]
		session.restore(_sessions.get(key, {}))
		ids.append_array(session.ids())
	for id: int in ids:
		owned[id] = true
	# The graph has brought back the objects of nodes that have been freed since.
	for id: int in simulation.graph.objects():
		if not owned.has(id):
			simulation.graph.destroy(id)
