@tool
extends "sources.gd"
## Reads static bodies, grid maps and CSG shapes, and meshes if it is asked to, with Godot's own
## parser of navigation geometry.

## The parser takes the nodes of a group, so each source is in this one while it is read.
const PARSED := &"_surefoot_parsed"

var _settings := NavigationMesh.new()
var _reads_meshes: bool
## The parser gives points relative to a node, and in the world if that node has no transform.
var _origin: Node
var _awaits_build := false


func _init(level: Node, reads_meshes: bool) -> void:
	_origin = level
	_reads_meshes = reads_meshes
	_settings.geometry_source_geometry_mode = NavigationMesh.SOURCE_GEOMETRY_GROUPS_EXPLICIT
	_settings.geometry_source_group_name = PARSED
	_settings.geometry_parsed_geometry_type = (
		NavigationMesh.PARSED_GEOMETRY_BOTH
		if reads_meshes
		else NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	)


func notice(node: Node) -> void:
	super(node)
	_await_build_of(node)


func mark_all_stale() -> void:
	super()
	for id: int in _groups:
		_await_build_of(instance_from_id(id))


func update() -> Change:
	return Change.NONE if _awaits_build else super()


## Godot builds a CSG shape or a grid map at the end of the frame in which it is added or changed.
func _await_build_of(source: Object) -> void:
	if (source is CSGShape3D or source is GridMap) and not _awaits_build:
		_awaits_build = true
		set_deferred(&"_awaits_build", false)


func _source_of(node: Node) -> Node:
	while node is CSGShape3D and node.get_parent() is CSGShape3D:
		node = node.get_parent()
	var is_static := node is StaticBody3D and not node is AnimatableBody3D
	var is_scenery := _reads_meshes and (node is MeshInstance3D or node is MultiMeshInstance3D)
	return (
		node
		if is_static or node is GridMap or node is CSGShape3D or (is_scenery and not _moves(node))
		else null
	)


func _signature(source: Node) -> Array:
	var signature := [(source as Node3D).global_transform, source.get(&"collision_layer")]
	if source is CSGShape3D:
		signature += [(source as CSGShape3D).use_collision, (source as CSGShape3D).get_meshes()]
	# This is too slow for a game, which calls rebake instead.
	if source is GridMap and Engine.is_editor_hint():
		signature.append(hash(source.get(&"data")))
	for child: Node in source.get_children():
		var shape := child as CollisionShape3D
		if shape:
			signature += [shape.transform, shape.disabled, shape.shape]
	return signature


func _read(source: Node, group: int) -> void:
	for child: Node in source.get_children():
		if child is CollisionShape3D and (child as CollisionShape3D).shape:
			_watch((child as CollisionShape3D).shape)
	var parsed := NavigationMeshSourceGeometryData3D.new()
	_settings.geometry_collision_mask = mask
	source.add_to_group(PARSED)
	NavigationServer3D.parse_source_geometry_data(_settings, parsed, _origin)
	source.remove_from_group(PARSED)
	if parsed.has_data():
		_accept_layers(source.get(&"collision_layer") if &"collision_layer" in source else mask)
		graph.add_triangles(group, parsed.get_vertices(), parsed.get_indices())


## Whether a mesh is the picture of a body that is not baked.
func _moves(node: Node) -> bool:
	while node and node != root:
		if node is CollisionObject3D:
			return not _source_of(node) or _has_companion(node)
		for child: Node in node.get_children():
			if child is SurefootAgent:
				return true
		node = node.get_parent()
	return false
