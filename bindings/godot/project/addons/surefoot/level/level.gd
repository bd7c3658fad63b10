@tool
class_name SurefootLevel
extends Node
## What [SurefootLevel2D] and [SurefootLevel3D] share. Add one of those, and not this.
##
## A level bakes the colliders under its parent, and keeps up as they come, go and change. It steps
## all its agents at the start of each physics frame, before other nodes.

## A bake is over, and queries answer for the level that it baked.
signal bake_finished

const Log := preload("../log.gd")
const Overlay := preload("../editor/overlay.gd")
const Simulation := preload("simulation.gd")
const Sources := preload("../geometry/sources.gd")
const Space := preload("../space.gd")
const Warnings := preload("../editor/warnings.gd")

const _GROUP := &"_surefoot_levels"
## Its place among the nodes that get a physics step.
const _PRIORITY := -100

## Whether large bakes run on another thread while the game goes on. Turn it off if the frame in
## which a room or an enemy joins must be the same in every run.
@export var bake_in_background := true
## Spares most of the work of a bake. It is read when the level starts.
@export var saved_bake: SurefootBake
## Tick this to bake for all the enemies in the scene, and to set [member saved_bake] to a file
## beside the scene.
@export var save_bake := false:
	set(value):
		if value and Engine.is_editor_hint() and is_inside_tree():
			_save_beside_scene()
## Draws the bake and the agents' routes in the running game, as Debug > Visible Navigation does.
@export var debug_enabled := false
## Draws the bake in the editor, for the enemy that was selected last.
@export var show_in_editor := true

var _simulation: Simulation
var _agents: Array[SurefootAgent] = []
var _overlay: Overlay


func _init() -> void:
	process_physics_priority = _PRIORITY


# Unlike _ready and the like, this still runs if a script that extends this one has its own.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			add_to_group(_GROUP)
			set_physics_process(true)
		NOTIFICATION_EXIT_TREE:
			remove_from_group(_GROUP)
			_restart()
		NOTIFICATION_PHYSICS_PROCESS:
			_step(get_physics_process_delta_time())


func _get_configuration_warnings() -> PackedStringArray:
	return Warnings.of_level(self, _simulation)


## Whether all the geometry that the level has noticed is baked.
func is_baked() -> bool:
	return _simulation and _simulation.is_baked()


## Reads the whole scene again at the next step, and bakes what differs. The level notices most
## changes by itself, but not those to the cells of a [GridMap] or to a mesh.
func rebake() -> void:
	if _simulation:
		_simulation.sources.mark_all_stale()


## Bakes what has changed and waits for that, so that queries can be made at once. It cannot in
## the frame in which a [GridMap] or a CSG shape is added: await [signal bake_finished] then.
func bake_now() -> void:
	if _start():
		_hurry()
		_simulation.parts.update()
		_simulation.bake(false)


## Bakes for the present agents, and returns that for [member saved_bake]. Null if that fails.
func create_saved_bake() -> SurefootBake:
	bake_now()
	if not _simulation:
		return null
	var bake := SurefootBake.new()
	bake.data = _simulation.graph.save()
	return bake if Log.check(_simulation.graph, self) else null


## Notes this moment, for [method restore]. Null before the level's first bake is over.
func take_snapshot() -> SurefootSnapshot:
	if not _has_started("take a snapshot"):
		return null
	var snapshot := SurefootSnapshot.new()
	snapshot._take(_simulation)
	return snapshot if Log.check(_simulation.graph, self) else null


## Puts every agent and its body back as in a snapshot, and says whether it could. Put the level's
## geometry, doors and platforms back first.
func restore(snapshot: SurefootSnapshot) -> bool:
	if not snapshot or not snapshot._is_of(_simulation):
		Log.error(self, "the snapshot is not of this level, or the level has restarted since")
		return false
	bake_now()
	snapshot._restore(_simulation)
	return Log.check(_simulation.graph, self)


## Starts to keep the last [param seconds] of all that the agents are told and do.
func start_recording(seconds: float = 60.0) -> void:
	bake_now()
	if _has_started("record"):
		_simulation.graph.start_recording(seconds)
		Log.check(_simulation.graph, self)


func stop_recording() -> void:
	if _simulation:
		_simulation.graph.stop_recording()


## Writes what has been recorded to a file, which [code]surefoot replay[/code] plays.
func save_recording(path: String) -> Error:
	if not _has_started("save a recording"):
		return ERR_UNCONFIGURED
	var bytes := _simulation.graph.recording()
	if not Log.check(_simulation.graph, self):
		return ERR_UNCONFIGURED
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	file.store_buffer(bytes)
	file.flush()
	return file.get_error()


## The kind of level and its units. Null in this base class.
func _create_space() -> Space:
	return null


func _create_sources(_graph: SurefootGraph, _space: Space) -> Sources:
	return null


## Makes the next bake look for every change that it otherwise finds a little later.
func _hurry() -> void:
	pass


## The node under which colliders are read.
func _root() -> Node:
	var is_scene := Engine.is_editor_hint() and self == get_tree().edited_scene_root
	return self if is_scene or get_parent() == get_tree().root else get_parent()


func _add_agent(agent: SurefootAgent) -> void:
	_agents.append(agent)
	if _simulation:
		agent._session = _simulation.add(agent)


func _remove_agent(agent: SurefootAgent) -> void:
	_agents.erase(agent)
	if _simulation:
		_simulation.remove(agent)


## Creates the graph unless there is one, and says whether there now is.
func _start() -> bool:
	if _simulation or not is_inside_tree():
		return _simulation != null
	get_tree().call_group(SurefootAgent._SEEKING, &"_seek_level")
	var space := _create_space()
	var made: Variant = "add a SurefootLevel2D or a SurefootLevel3D in its place"
	if space:
		made = SurefootGraph.create({"kind": space.kind, "units_per_metre": space.metre})
	if made is String:
		Log.error(self, made)
		set_physics_process(false)
		return false
	var graph: SurefootGraph = made
	if saved_bake:
		graph.add_saved_bakes(saved_bake.data)
		var refusal := graph.take_error()
		if refusal:
			Log.warning(self, "its saved bake is not used, so save it again: " + refusal)
	var sources := _create_sources(graph, space)
	sources.root = _root()
	_simulation = Simulation.new(graph, space, sources)
	# Deferred, so that a handler cannot change the scene in the middle of a step.
	_simulation.bake_finished.connect(emit_signal.bind(&"bake_finished"), CONNECT_DEFERRED)
	for agent: SurefootAgent in _agents:
		agent._session = _simulation.add(agent)
	return true


## Drops the graph. The next step, if there is one, makes another from the present settings.
func _restart() -> void:
	while _agents:
		_agents[-1]._leave_level()
	_simulation = null
	set_physics_process(is_inside_tree())


func _step(delta: float) -> void:
	if not _start():
		return
	var simulation := _simulation
	var is_editor := Engine.is_editor_hint()
	simulation.parts.update()
	simulation.bake(bake_in_background or is_editor)
	if is_editor:
		Warnings.keep_fresh(self)
	else:
		simulation.step(delta)
		Log.check(simulation.graph, self)
	_draw_bake(show_in_editor if is_editor else debug_enabled or get_tree().debug_navigation_hint)
	# Last, since a handler may do anything, such as free this level.
	for event: Array in simulation.graph.take_events():
		var agent := instance_from_id(event.pop_back()) as SurefootAgent
		if agent and simulation.sessions.has(agent.get_instance_id()):
			agent._emit(event)


func _draw_bake(is_wanted: bool) -> void:
	if is_wanted and not _overlay:
		_overlay = Overlay.new()
		add_child(_overlay, false, INTERNAL_MODE_BACK)
	elif _overlay and not is_wanted:
		_overlay.queue_free()
		_overlay = null
	if _overlay:
		_overlay.show_bake(_simulation)


func _has_started(to_do: String) -> bool:
	if not _simulation:
		Log.error(self, "it cannot %s before its first step: call bake_now first" % to_do)
	return _simulation != null


func _save_beside_scene() -> void:
	var scene := get_tree().edited_scene_root.scene_file_path
	if scene.is_empty():
		Log.error(self, "save the scene first, since the bake is saved beside it")
		return
	var bake := create_saved_bake()
	var path := "%s.%s.res" % [scene.get_basename(), name.to_snake_case()]
	if not bake:
		return
	var error := ResourceSaver.save(bake, path, ResourceSaver.FLAG_COMPRESS)
	if error != OK:
		Log.error(self, "%s cannot be written: %s" % [path, error_string(error)])
		return
	bake.take_over_path(path)
	saved_bake = bake
