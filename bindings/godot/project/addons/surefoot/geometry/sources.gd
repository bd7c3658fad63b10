@tool
extends RefCounted
## Keeps the graph's geometry the same as the scene's. Each node that has some is a source, with a
## group of its own. The scripts that extend this say which nodes those are, and read them.

## A small change is baked at once, and a large one in the background.
enum Change { NONE, SMALL, LARGE }

const Log := preload("../log.gd")

## Godot does not tell when a collider is moved or disabled, so this many are looked at in a step.
const CHECKS_PER_STEP := 4

var graph: SurefootGraph
var root: Node
var mask: int
## Whether sources have come or gone since the last update.
var has_new_nodes := true
## The collision layers of all that has been read.
var layers_read := 0

## By the instance id of each source: its group, and its signature when it was read.
var _groups := {}
var _signatures := {}
## The instance ids of the sources that are to be read again, and of those still to be checked.
var _stale := {}
var _unchecked := []


## Takes note of a node that has entered or left the tree.
func notice(node: Node) -> void:
	for concerned: Node in [node, node.get_parent() if _shapes_its_parent(node) else null]:
		var source := _source_of(concerned)
		if source:
			_stale[source.get_instance_id()] = true
			has_new_nodes = true


func mark_all_stale() -> void:
	_stale.merge(_groups)


func is_stale() -> bool:
	return has_new_nodes or not _stale.is_empty()


## Reads what has changed. No bake may be running, since it could take half of that.
func update() -> Change:
	_check_some()
	var change := Change.LARGE if has_new_nodes else Change.NONE
	if not _stale.is_empty():
		change = _size_of_change(_stale.keys())
	for id: int in _stale:
		_forget(id)
		var source := instance_from_id(id) as Node
		if source and source.is_inside_tree() and (source == root or root.is_ancestor_of(source)):
			_groups[id] = graph.create_group()
			_signatures[id] = _signature(source)
			if not _has_companion(source):
				_read(source, _groups[id])
			Log.check(graph, source)
	_stale.clear()
	has_new_nodes = false
	return change


## The source that a node is, or is a part of. Null if there is none.
func _source_of(_node: Node) -> Node:
	return null


func _read(_source: Node, _group: int) -> void:
	pass


## A value that is cheap to get, and differs when the source has to be read again.
func _signature(_source: Node) -> Array:
	return []


func _size_of_change(_ids: Array) -> Change:
	return Change.LARGE


func _forget(id: int) -> void:
	if _groups.has(id):
		graph.destroy_group(_groups[id])
	_groups.erase(id)
	_signatures.erase(id)


## Whether a source is on a layer that is read.
func _accept_layers(layers: int) -> bool:
	layers_read |= layers & mask
	return layers & mask != 0


func _watch(resource: Resource) -> void:
	if not resource.changed.is_connected(mark_all_stale):
		resource.changed.connect(mark_all_stale)


func _check_some() -> void:
	if _unchecked.is_empty():
		_unchecked = _groups.keys()
	for count: int in mini(CHECKS_PER_STEP, _unchecked.size()):
		var id: int = _unchecked.pop_back()
		if _groups.has(id) and not _stale.has(id):
			var source := instance_from_id(id) as Node
			if _signature(source) != _signatures[id]:
				_stale[id] = true


## Any other child, such as a coin in a tile map, leaves its parent's geometry as it is.
func _shapes_its_parent(node: Node) -> bool:
	var is_flat := node is CollisionShape2D or node is CollisionPolygon2D
	return is_flat or node is CollisionShape3D or node is CollisionPolygon3D or _is_companion(node)


## Whether the body is an enemy, an obstacle or a platform, and so not a part of the bake.
func _has_companion(source: Node) -> bool:
	var is_body := source is CollisionObject2D or source is CollisionObject3D
	return is_body and source.get_children().any(_is_companion)


func _is_companion(node: Node) -> bool:
	var is_obstacle := node is SurefootObstacle2D or node is SurefootObstacle3D
	return is_obstacle or node is SurefootPlatform2D or node is SurefootAgent
