@tool
extends Node
## Draws a level's bake for one agent: in the editor the one that was selected last, and in a game
## the first. In a game it draws every route too.

const Session := preload("../agent/session.gd")
const Simulation := preload("../level/simulation.gd")
const Space := preload("../space.gd")

const FLOOR := Color(0.3, 1.0, 0.5)
const SURFACE := Color(0.3, 1.0, 0.5, 0.2)
const PART := Color(1.0, 0.35, 0.35)
const ROUTE := Color.WHITE
## By the library's LinkKind: jump, fall, drop, climb, teleport, step, platform and custom.
const LINKS: Array[Color] = [
	Color(1.0, 0.85, 0.2, 0.7),
	Color(0.35, 0.7, 1.0, 0.7),
	Color(0.35, 0.7, 1.0, 0.7),
	Color(1.0, 0.55, 0.2),
	Color(0.9, 0.45, 1.0),
	FLOOR,
	Color(0.3, 1.0, 1.0, 0.7),
	Color(0.9, 0.45, 1.0),
]
## Reading a bake takes time, so it is read again only after this many times as long, or this many
## milliseconds.
const REST_FACTOR := 20
const LEAST_REST := 250
## A mesh is drawn this far over its floor, in metres.
const LIFT := Vector3(0, 0.05, 0)

var _chosen := 0
var _next_reading := 0
var _bake: Node
var _routes: Node
## What each of those two shows.
var _shown := {}


func show_bake(simulation: Simulation) -> void:
	if not _bake:
		_bake = _add_canvas(simulation.space.kind == Space.Kind.MESH)
		_routes = _add_canvas(simulation.space.kind == Space.Kind.MESH)
	var routes := PackedVector3Array()
	for session: Session in simulation.sessions.values():
		var route := session.graph.agent_route(session.id) if session.id else PackedVector3Array()
		for index: int in range(1, route.size()):
			routes.append_array([route[index - 1], route[index]])
	_paint(_routes, [[ROUTE, routes]], PackedVector3Array())
	var now := Time.get_ticks_msec()
	if now >= _next_reading and simulation.is_baked():
		_read_bake(simulation)
		_next_reading = now + maxi(LEAST_REST, REST_FACTOR * (Time.get_ticks_msec() - now))


func _read_bake(simulation: Simulation) -> void:
	var graph := simulation.graph
	var session := _choose(simulation.sessions)
	var lines := [[PART, simulation.parts.outlines()]]
	var triangles := PackedVector3Array()
	if session and session.profile and not session.profile_options.flies:
		for kind: int in LINKS.size():
			lines.append([LINKS[kind], graph.link_lines(session.profile, kind + 1)])
		lines.append([FLOOR, graph.floor_lines(session.profile)])
		triangles = graph.floor_triangles(session.profile)
		graph.take_error()
	_paint(_bake, lines, triangles)


func _choose(sessions: Dictionary) -> Session:
	if Engine.is_editor_hint():
		# By name, since an exported game has no such class.
		var selection: Object = Engine.get_singleton(&"EditorInterface").call(&"get_selection")
		for node: Node in selection.call(&"get_selected_nodes"):
			for candidate: Node in [node, node.get_parent()] + node.get_children():
				if sessions.has(candidate.get_instance_id()):
					_chosen = candidate.get_instance_id()
	return sessions.get(_chosen, sessions.values()[0] if sessions else null)


func _add_canvas(is_3d: bool) -> Node:
	var canvas: Node
	if is_3d:
		var material := StandardMaterial3D.new()
		material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
		material.cull_mode = BaseMaterial3D.CULL_DISABLED
		material.vertex_color_use_as_albedo = true
		var instance := MeshInstance3D.new()
		instance.mesh = ImmediateMesh.new()
		instance.material_override = material
		instance.position = LIFT
		canvas = instance
	else:
		var item := Node2D.new()
		item.z_index = RenderingServer.CANVAS_ITEM_Z_MAX
		item.draw.connect(_draw_2d.bind(item))
		canvas = item
	add_child(canvas)
	return canvas


## [param lines] has a colour and pairs of points for each kind of line.
func _paint(canvas: Node, lines: Array, triangles: PackedVector3Array) -> void:
	lines = lines.filter(func(kind: Array) -> bool: return not kind[1].is_empty())
	if _shown.get(canvas) == [lines, triangles]:
		return
	_shown[canvas] = [lines, triangles]
	if canvas is Node2D:
		(canvas as Node2D).queue_redraw()
		return
	var mesh := (canvas as MeshInstance3D).mesh as ImmediateMesh
	mesh.clear_surfaces()
	for kind: Array in lines:
		_add_surface(mesh, Mesh.PRIMITIVE_LINES, kind[0], kind[1])
	if triangles:
		_add_surface(mesh, Mesh.PRIMITIVE_TRIANGLES, SURFACE, triangles)


func _draw_2d(item: Node2D) -> void:
	var picture: Array = _shown.get(item, [[], PackedVector3Array()])
	var corners := Space.flat_all(picture[1])
	if corners:
		RenderingServer.canvas_item_add_triangle_array(
			item.get_canvas_item(), [], corners, [SURFACE]
		)
	for kind: Array in picture[0]:
		item.draw_multiline(Space.flat_all(kind[1]), kind[0])


static func _add_surface(
	mesh: ImmediateMesh, primitive: Mesh.PrimitiveType, color: Color, points: PackedVector3Array
) -> void:
	mesh.surface_begin(primitive)
	mesh.surface_set_color(color)
	for point: Vector3 in points:
		mesh.surface_add_vertex(point)
	mesh.surface_end()
