extends RefCounted
## Builds levels and bodies from code, for the tests and the trial. Levels are on physics layer 1,
## and enemies on layer 2, so that they pass through each other.

const Lift := preload("../demo/lift.gd")

const FLIP_H := TileSetAtlasSource.TRANSFORM_FLIP_H
## By its letter, each tile's column in the atlas and its flips: solid, a slope up to the right and
## one up to the left, a lower half, a one-way floor, a ladder, and both of those.
const LEGEND := {
	"#": Vector2i(0, 0),
	"/": Vector2i(1, 0),
	"\\": Vector2i(1, FLIP_H),
	"_": Vector2i(2, 0),
	"-": Vector2i(3, 0),
	"H": Vector2i(4, 0),
	"T": Vector2i(5, 0),
}


static func tile_set(size: int) -> TileSet:
	var tiles := TileSet.new()
	tiles.tile_size = Vector2i(size, size)
	tiles.add_physics_layer()
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(0, "ladder")
	tiles.set_custom_data_layer_type(0, TYPE_BOOL)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(
		Image.create(8 * size, size, false, Image.FORMAT_L8)
	)
	atlas.texture_region_size = tiles.tile_size
	tiles.add_source(atlas, 0)
	var shelf := corners(Rect2(-1, -1, 2, 0.5))
	var slope := PackedVector2Array([Vector2(-1, 1), Vector2(1, -1), Vector2(1, 1)])
	var shapes := [
		corners(Rect2(-1, -1, 2, 2)), slope, corners(Rect2(-1, 0, 2, 1)), shelf, null, shelf
	]
	for column: int in shapes.size():
		atlas.create_tile(Vector2i(column, 0))
		var data := atlas.get_tile_data(Vector2i(column, 0), 0)
		data.set_custom_data("ladder", column >= 4)
		if shapes[column]:
			data.add_collision_polygon(0)
			data.set_collision_polygon_points(
				0, 0, Transform2D().scaled(Vector2.ONE * size / 2) * shapes[column]
			)
			data.set_collision_polygon_one_way(0, 0, column >= 3)
	return tiles


## A layer from rows of the letters of [constant LEGEND].
static func tiles(parent: Node, rows: Array, size: int = 32) -> TileMapLayer:
	var layer := TileMapLayer.new()
	layer.tile_set = tile_set(size)
	for y: int in rows.size():
		for x: int in (rows[y] as String).length():
			paint(layer, Vector2i(x, y), rows[y][x])
	parent.add_child(layer)
	return layer


static func paint(layer: TileMapLayer, cell: Vector2i, letter: String) -> void:
	if LEGEND.has(letter):
		layer.set_cell(cell, 0, Vector2i(LEGEND[letter].x, 0), LEGEND[letter].y)


static func corners(rect: Rect2) -> PackedVector2Array:
	var far := rect.end
	return [rect.position, Vector2(far.x, rect.position.y), far, Vector2(rect.position.x, far.y)]


static func polygon(parent: Node, points: PackedVector2Array) -> StaticBody2D:
	var body := StaticBody2D.new()
	var shape := CollisionPolygon2D.new()
	shape.polygon = points
	body.add_child(shape)
	parent.add_child(body)
	return body


## Gives a body a rectangle, and adds it. With no body, it makes a static one.
static func box(
	parent: Node, rect: Rect2, one_way: bool = false, body: PhysicsBody2D = null
) -> PhysicsBody2D:
	body = body if body else StaticBody2D.new()
	var shape := CollisionShape2D.new()
	shape.shape = RectangleShape2D.new()
	shape.shape.size = rect.size
	shape.one_way_collision = one_way
	body.position = rect.get_center()
	body.add_child(shape)
	parent.add_child(body)
	return body


static func lift(parent: Node, deck: Rect2, travel: Vector2, one_way: bool = false) -> Lift:
	var body := Lift.new()
	var platform := SurefootPlatform2D.new()
	platform.name = "SurefootPlatform2D"
	platform.stops = [Vector2.ZERO, travel]
	body.add_child(platform)
	box(parent, deck, one_way, body)
	return body


## An idle enemy with its feet at a point. Its kind is rectangle, capsule, rigid or rigid_capsule.
static func enemy(
	parent: Node, feet: Vector2, kind: String = "rectangle", size: Vector2 = Vector2(20, 28)
) -> SurefootAgent2D:
	var body: PhysicsBody2D = (
		RigidBody2D.new() if kind.begins_with("rigid") else CharacterBody2D.new()
	)
	var shape := CollisionShape2D.new()
	if kind.ends_with("capsule"):
		shape.shape = CapsuleShape2D.new()
		shape.shape.radius = size.x / 2
		shape.shape.height = size.y
	else:
		shape.shape = RectangleShape2D.new()
		shape.shape.size = size
	shape.position.y = -size.y / 2
	var agent := SurefootAgent2D.new()
	agent.mode = SurefootAgent.Mode.IDLE
	body.position = feet
	body.collision_layer = 2
	body.add_child(shape)
	body.add_child(agent)
	parent.add_child(body)
	return agent


static func solid(parent: Node, shape: Shape3D, place: Transform3D) -> StaticBody3D:
	var body := StaticBody3D.new()
	var holder := CollisionShape3D.new()
	holder.shape = shape
	body.transform = place
	body.add_child(holder)
	parent.add_child(body)
	return body


static func block(
	parent: Node, middle: Vector3, size: Vector3, basis: Basis = Basis()
) -> StaticBody3D:
	var shape := BoxShape3D.new()
	shape.size = size
	return solid(parent, shape, Transform3D(basis, middle))


## An idle capsule with its feet at a point.
static func enemy_3d(
	parent: Node, feet: Vector3, radius: float = 0.4, height: float = 1.8
) -> SurefootAgent3D:
	var body := CharacterBody3D.new()
	var shape := CollisionShape3D.new()
	shape.shape = CapsuleShape3D.new()
	shape.shape.radius = radius
	shape.shape.height = height
	shape.position.y = height / 2
	var agent := SurefootAgent3D.new()
	agent.mode = SurefootAgent.Mode.IDLE
	body.position = feet
	body.collision_layer = 2
	body.add_child(shape)
	body.add_child(agent)
	parent.add_child(body)
	return agent
