extends RefCounted
## Side-view levels from a seed.

const Build := preload("../kit/build.gd")
const Course := preload("course.gd")

const COLUMNS := 64
const ROWS := 26


## Tiles: ground with pits, slopes and half tiles, and over it ledges, one-way floors and ladders.
static func tiles(title: String) -> Course:
	var course := Course.new(title, false)
	course.metre = [16, 32, 64][course.random.randi() % 3]
	var layer := Build.tiles(course.root, [], int(course.metre))
	var ground := ROWS - 5
	var column := 1
	while column < COLUMNS:
		var slope := course.random.randi_range(-1, 1) if course.chance(0.4) else 0
		for count: int in course.random.randi_range(1, 5):
			if slope < 0 and ground > ROWS - 9:
				ground -= 1
				_fill(layer, column, ground, "/")
			elif slope > 0 and ground < ROWS - 2:
				_fill(layer, column, ground, "\\")
				ground += 1
			else:
				_fill(layer, column, ground, "_" if course.chance(0.08) else "#")
			column += 1
		column += course.random.randi_range(1, 3) if course.chance(0.2) else 0
		ground = clampi(ground + course.random.randi_range(-2, 2), ROWS - 9, ROWS - 2)
	for count: int in 34:
		_add_ledge(course, layer)
	for x: int in COLUMNS + 9:
		_fill(layer, x, 0 if x in [0, COLUMNS + 8] else ROWS, "#")
	course.bounds = AABB(
		Vector3(1, 1, 0) * course.metre, Vector3(COLUMNS, ROWS - 1, 0) * course.metre
	)
	course.choose_walker(0.8, 1.9)
	return course


## Static bodies of any size and slope, and a moving platform to an island.
static func shapes(title: String) -> Course:
	var course := Course.new(title, false)
	var root := course.root
	course.metre = 32
	course.choose_walker(1.1, 1.9)
	var metre := course.metre
	var to_pixels := Transform2D().scaled(Vector2(metre, metre))
	Build.box(root, to_pixels * Rect2(-1, 6, 110, 2))
	Build.box(root, to_pixels * Rect2(-1, -30, 1, 36))
	var at := Vector2.ZERO
	while at.x < 60:
		var run := course.between(1, 7)
		var end := (
			at + Vector2(run, run * course.between(-0.6, 0.6) if course.chance(0.35) else 0.0)
		)
		end.y = clampf(end.y, -4, 3)
		Build.polygon(
			root, to_pixels * PackedVector2Array([at, end, Vector2(end.x, 6), Vector2(at.x, 6)])
		)
		at = end + Vector2(course.between(0.3, 4) if course.chance(0.3) else 0.0, 0)
		at.y = clampf(at.y + (course.between(-2.5, 2.5) if course.chance(0.45) else 0.0), -4, 3)
	for count: int in 32:
		var corner := Vector2(course.between(0, 54), course.between(-15, -3))
		var one_way := course.chance(0.4)
		var size := Vector2(course.between(0.8, 6), course.between(0.2, 0.5 if one_way else 1.5))
		Build.box(root, to_pixels * Rect2(corner, size), one_way)
		if course.chance(0.12):
			var ladder := SurefootLadder2D.new()
			ladder.position = Vector2(corner.x - 0.55, 6) * metre
			ladder.height = (6 - corner.y) * metre
			root.add_child(ladder)
	Build.box(root, to_pixels * Rect2(at, Vector2(5, 6 - at.y)))
	course.bounds = AABB(Vector3(0, -16, 0) * metre, Vector3(at.x + 5, 22, 0) * metre)
	_add_platform(course, at + Vector2(5, 0), to_pixels)
	return course


static func _fill(layer: TileMapLayer, column: int, top: int, letter: String) -> void:
	for y: int in range(top, ROWS + 1):
		Build.paint(layer, Vector2i(column, y), letter if y == top else "#")


static func _add_ledge(course: Course, layer: TileMapLayer) -> void:
	var first := Vector2i(
		course.random.randi_range(2, COLUMNS - 6), course.random.randi_range(3, ROWS - 11)
	)
	var letter := "-" if course.chance(0.4) else "#"
	for x: int in course.random.randi_range(1, 6):
		Build.paint(layer, first + Vector2i(x, 0), letter)
	var rung := first + Vector2i.LEFT
	var has_ladder := course.chance(0.2)
	while has_ladder and rung.y < ROWS and layer.get_cell_source_id(rung) < 0:
		Build.paint(layer, rung, "T" if rung.y == first.y else "H")
		rung.y += 1


static func _add_platform(course: Course, dock: Vector2, to_pixels: Transform2D) -> void:
	var width := course.between(2.5, 4)
	var gap := 0.05 if course.chance(0.5) else course.between(0.3, 1.2)
	var deck := Rect2(dock + Vector2(gap, 0), Vector2(width, 0.3))
	var travel := Vector2(course.between(16, 20), -course.between(3, 5))
	if course.chance(0.5):
		travel = Vector2(0, -course.between(16, 19))
	var island := (
		to_pixels * Rect2(deck.position + travel + Vector2(width + gap, 0), Vector2(12, 1))
	)
	Build.box(course.root, island)
	var lift := Build.lift(course.root, to_pixels * deck, to_pixels * travel, course.chance(0.5))
	lift.speed = course.between(1.5, 3) * course.metre
	lift.rest = 0.0 if course.chance(0.25) else course.between(0.5, 2)
	course.island = AABB(
		Vector3(island.position.x, island.position.y, 0), Vector3(island.size.x, 0, 0)
	)
