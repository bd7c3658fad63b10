@tool
extends RefCounted
## Keeps the graph's links, obstacles, areas and platforms the same as their nodes.

const Log := preload("../log.gd")
const Placement := preload("../parts/placement.gd")
const Space := preload("../space.gd")

## By the instance id of each node: its object in the graph or zero, and its placement or null.
var entries := {}

var _graph: SurefootGraph
var _space: Space
var _refused := {}


func _init(graph: SurefootGraph, space: Space) -> void:
	_graph = graph
	_space = space


func add(node: Node) -> void:
	if (node is SurefootPart2D or node is SurefootPart3D) and _space.holds(node):
		entries.get_or_add(node.get_instance_id(), [0, null])


func remove(node: Node) -> void:
	var entry: Array = entries.get(node.get_instance_id(), [0])
	if entry[0]:
		_graph.destroy(entry[0])
	entries.erase(node.get_instance_id())
	_refused.erase(node.get_instance_id())


## Takes the entries of a snapshot. Nodes that were not in it get new objects.
func restore(saved: Dictionary) -> void:
	for key: int in entries:
		entries[key] = saved.get(key, [0, null])


func ids() -> Array:
	return entries.values().map(func(entry: Array) -> int: return entry[0])


func update() -> void:
	for key: int in entries:
		var node := instance_from_id(key) as Node
		var id: int = entries[key][0]
		var old: Placement = entries[key][1]
		var new: Placement = node.call(&"_placement", _space.kind) if node.get(&"enabled") else null
		if old and new and old.options == new.options and old.stops == new.stops:
			if old.box == new.box and old.yaw == new.yaw:
				continue
			if id:
				new.move(_graph, id)
			else:
				id = new.create(_graph)
		else:
			if id:
				_graph.destroy(id)
			id = new.create(_graph) if new else 0
		# One that has been moved out of range must not stay where it was.
		if not Log.check_repeated(_graph, node, _refused) and id:
			_graph.destroy(id)
			id = 0
		entries[key] = [id, new]


func outlines() -> PackedVector3Array:
	var ends := PackedVector3Array()
	for entry: Array in entries.values():
		if entry[1]:
			ends += (entry[1] as Placement).outline()
	return ends
