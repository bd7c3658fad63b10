@tool
extends RefCounted
## The nodes that agents follow, flee from or watch for. Each has one target in the graph.

const BodyShape := preload("../motor/body_shape.gd")
const Log := preload("../log.gd")
const Space := preload("../space.gd")

## By the instance id of each node: its target, and its shape, which says where its feet are.
var entries := {}

var _graph: SurefootGraph
var _space: Space
var _refused := {}


func _init(graph: SurefootGraph, space: Space) -> void:
	_graph = graph
	_space = space


func id_of(node: Node) -> int:
	var key := node.get_instance_id()
	if not entries.has(key):
		var shape := BodyShape.new(node, _space.kind)
		var id := _graph.create_target(shape.feet())
		if not Log.check_repeated(_graph, node, _refused):
			return 0
		entries[key] = [id, shape]
	return entries[key][0]


func node_of(id: int) -> Node:
	for key: int in entries:
		if entries[key][0] == id:
			return instance_from_id(key) as Node
	return null


func ids() -> Array:
	return entries.values().map(func(entry: Array) -> int: return entry[0])


func update() -> void:
	for key: int in entries.keys():
		var node := instance_from_id(key) as Node
		if node and node.is_inside_tree():
			_graph.move_target(entries[key][0], (entries[key][1] as BodyShape).feet())
			Log.check_repeated(_graph, node, _refused)
		else:
			_graph.destroy(entries[key][0])
			entries.erase(key)
			_refused.erase(key)
