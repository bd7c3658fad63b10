@tool
extends RefCounted
## A level's graph and all that is in it, from its first step until the level leaves the tree.

signal bake_finished

const Log := preload("../log.gd")
const Parts := preload("parts.gd")
const Profiles := preload("profiles.gd")
const Session := preload("../agent/session.gd")
const Sources := preload("../geometry/sources.gd")
const Space := preload("../space.gd")
const Stepper := preload("stepper.gd")
const Targets := preload("targets.gd")

var graph: SurefootGraph
var space: Space
var sources: Sources
var parts: Parts
var targets: Targets
var profiles := Profiles.new()
## By the instance id of each agent, which is also its tag in the graph.
var sessions := {}

var _is_baking := false


func _init(with_graph: SurefootGraph, in_space: Space, from_sources: Sources) -> void:
	graph = with_graph
	space = in_space
	sources = from_sources
	parts = Parts.new(graph, space)
	targets = Targets.new(graph, space)
	var root := sources.root
	for node: Node in [root] + _descendants(root):
		_on_node_added(node)
	root.get_tree().node_added.connect(_on_node_added)
	root.get_tree().node_removed.connect(_on_node_removed)


func add(agent: SurefootAgent) -> Session:
	var session := Session.new(agent, graph, space, profiles, targets)
	sessions[agent.get_instance_id()] = session
	return session


func remove(agent: SurefootAgent) -> void:
	(sessions[agent.get_instance_id()] as Session).close()
	sessions.erase(agent.get_instance_id())


## Whether the graph has all of the scene's geometry that has been noticed.
func is_baked() -> bool:
	return not _is_baking and not sources.is_stale()


## Ends the bake if it is over, and starts one if the scene or its agents need that.
func bake(in_background: bool) -> void:
	if _is_baking:
		if in_background and graph.is_bake_running():
			return
		_finish_bake()
		# Agents join between bakes, and must get to even if some collider never rests.
		if in_background and not sources.has_new_nodes:
			return
	var change := sources.update()
	if sources.is_stale():
		return
	for session: Session in sessions.values():
		session.find_profile()
	var wanted := profiles.begin_bake()
	if change == Sources.Change.NONE and wanted.is_empty():
		return
	var in_use := sessions.values().map(func(it: Session) -> Dictionary: return it.profile_options)
	profiles.trim(graph, in_use, 0 if Engine.is_editor_hint() else Profiles.MOST_KEPT)
	graph.start_bake(wanted)
	_is_baking = true
	if not in_background or (change == Sources.Change.SMALL and wanted.is_empty()):
		_finish_bake()


## Steps all the agents in one call, and moves their bodies. It emits no signal.
func step(delta: float) -> void:
	# The engine's time scale is zero, as in a hit stop.
	if delta == 0:
		return
	targets.update()
	var baked := is_baked()
	var running: Array[Session] = []
	var stepped: Array[Session] = []
	for session: Session in sessions.values():
		if session.agent.can_process():
			running.append(session)
			if session.prepare(baked, delta):
				stepped.append(session)
	Stepper.step(graph, stepped, delta)
	for session: Session in running:
		session.apply(delta)


func _finish_bake() -> void:
	_is_baking = false
	profiles.end_bake(graph.finish_bake())
	Log.check(graph, sources.root)
	for session: Session in sessions.values():
		session.find_profile()
	bake_finished.emit()


func _on_node_added(node: Node) -> void:
	if node == sources.root or sources.root.is_ancestor_of(node):
		sources.notice(node)
		parts.add(node)


func _on_node_removed(node: Node) -> void:
	if sources.root.is_ancestor_of(node):
		sources.notice(node)
		parts.remove(node)


## Internal nodes too, since the layers of a [TileMap] are those.
static func _descendants(node: Node) -> Array:
	var found := []
	for child: Node in node.get_children(true):
		found.append(child)
		found.append_array(_descendants(child))
	return found
