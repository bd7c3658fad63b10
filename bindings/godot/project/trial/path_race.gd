extends RefCounted
## Times paths between the same points, called from GDScript, against NavigationServer3D.

const Build := preload("../kit/build.gd")
const Course := preload("course.gd")

const PAIRS := 500
const ROUNDS := 5


## How many times quicker ours are. Only pairs that both join completely count, and each has its
## quickest round.
static func run(tree: SceneTree, course: Course) -> float:
	var agent := Build.enemy_3d(course.root, Vector3.ZERO, 0.5, 2)
	agent.moves_body = false
	tree.root.add_child(course.root)
	var map := await _bake_theirs(tree, course.root)
	while not agent.is_ready_to_move():
		await tree.physics_frame
	var ends := PackedVector3Array()
	while ends.size() < 2 * PAIRS:
		var from := agent.get_standable_point(course.point_in(course.bounds))
		var to := agent.get_standable_point(course.point_in(course.bounds))
		if from.is_finite() and to.is_finite() and is_finite(agent.get_travel_time(from, to)):
			var theirs := NavigationServer3D.map_get_path(map, from, to, true)
			if theirs and theirs[0].distance_to(from) < 1 and theirs[-1].distance_to(to) < 1:
				ends.append_array([from, to])
	var our_time := INF
	var their_time := INF
	for count: int in ROUNDS:
		var start := Time.get_ticks_usec()
		for index: int in range(0, ends.size(), 2):
			agent.find_path(ends[index], ends[index + 1])
		var middle := Time.get_ticks_usec()
		for index: int in range(0, ends.size(), 2):
			NavigationServer3D.map_get_path(map, ends[index], ends[index + 1], true)
		our_time = minf(our_time, middle - start)
		their_time = minf(their_time, Time.get_ticks_usec() - middle)
	printerr(
		(
			"A path takes %.1f µs, and %.1f µs in NavigationServer3D."
			% [our_time / PAIRS, their_time / PAIRS]
		)
	)
	course.root.free()
	return their_time / our_time


## With Godot's default voxels, and a body like ours.
static func _bake_theirs(tree: SceneTree, root: Node3D) -> RID:
	var mesh := NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_STATIC_COLLIDERS
	mesh.agent_radius = 0.5
	mesh.agent_height = 2
	mesh.agent_max_climb = 0.5
	var geometry := NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, geometry, root)
	NavigationServer3D.bake_from_source_geometry_data(mesh, geometry)
	var region := NavigationRegion3D.new()
	region.navigation_mesh = mesh
	root.add_child(region)
	var map := region.get_navigation_map()
	while (
		NavigationServer3D.map_get_iteration_id(map) == 0
		or NavigationServer3D.map_get_closest_point_owner(map, Vector3.ZERO) != region.get_rid()
	):
		await tree.physics_frame
	return map
