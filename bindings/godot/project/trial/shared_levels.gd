extends RefCounted
## Other people's levels, from the folder that the environment's SUREFOOT_LEVELS names.

const Build := preload("../kit/build.gd")
const Course := preload("course.gd")

## By folder, the letters of its files for each of our tiles.
const LEGENDS := {
	"text/mario": {"#": "XS?Q<>[]Bb"},
	"text/kid-icarus": {"#": "#DH", "-": "TM"},
	"text/lode-runner": {"#": "Bb", "H": "#"},
}
const LDTK := "ldtk/Typical_2D_platformer_example.ldtk"
const MODELS: Array[String] = ["obj/nav_test.obj", "obj/undulating.obj"]
const MOST_OF_A_KIND := 4


static func folder() -> String:
	return OS.get_environment("SUREFOOT_LEVELS")


static func titles() -> Array[String]:
	var found: Array[String] = []
	if DirAccess.dir_exists_absolute(folder()):
		for kind: String in LEGENDS:
			for file: String in DirAccess.get_files_at(folder().path_join(kind)).slice(
				0, MOST_OF_A_KIND
			):
				found.append(kind.path_join(file))
		found.append_array([LDTK] + MODELS)
	return found


static func load_course(title: String) -> Course:
	var text := FileAccess.get_file_as_string(folder().path_join(title))
	if title in MODELS:
		return _model(title, text)
	var rows := (
		_ldtk_rows(text) if title == LDTK else _text_rows(text, LEGENDS[title.get_base_dir()])
	)
	# A ladder's top is a floor.
	for y: int in range(rows.size() - 1, 0, -1):
		for x: int in mini(rows[y].length(), rows[y - 1].length()):
			if rows[y][x] == "H" and rows[y - 1][x] == " ":
				rows[y][x] = "T"
	var course := Course.new(title, false)
	course.metre = 16
	Build.tiles(course.root, rows, 16)
	course.bounds = AABB(Vector3.ZERO, Vector3(rows[0].length(), rows.size(), 0) * 16)
	course.choose_walker(0.75, 0.9)
	return course


static func _text_rows(text: String, legend: Dictionary) -> Array[String]:
	var rows: Array[String] = []
	for line: String in text.split("\n", false):
		var row := ""
		for letter: String in line:
			var ours := legend.keys().filter(
				func(key: String) -> bool: return letter in legend[key]
			)
			row += ours[0] if ours else " "
		rows.append(row)
	return rows


static func _ldtk_rows(text: String) -> Array[String]:
	var rows: Array[String] = []
	for layer: Dictionary in JSON.parse_string(text).levels[0].layerInstances:
		if layer.__identifier == "Collisions":
			for index: int in layer.intGridCsv.size():
				if index % int(layer.__cWid) == 0:
					rows.append("")
				rows[-1] += " #H#"[int(layer.intGridCsv[index])]
	return rows


static func _model(title: String, text: String) -> Course:
	var vertices := PackedVector3Array()
	var faces := PackedVector3Array()
	for line: String in text.split("\n"):
		var words := line.strip_edges().split(" ", false)
		if line.begins_with("v "):
			vertices.append(Vector3(float(words[1]), float(words[2]), float(words[3])))
		for last: int in range(3, words.size() if line.begins_with("f ") else 0):
			# Godot's faces go clockwise.
			for word: int in [1, last, last - 1]:
				faces.append(vertices[int(words[word].get_slice("/", 0)) - 1])
	var box := AABB(vertices[0], Vector3.ZERO)
	for vertex: Vector3 in vertices:
		box = box.expand(vertex)
	var course := Course.new(title, true)
	var shape := ConcavePolygonShape3D.new()
	# Godot's physics is not exact enough far from the origin.
	shape.set_faces(Transform3D(Basis(), -box.get_center()) * faces)
	Build.solid(course.root, shape, Transform3D())
	course.bounds = AABB(-box.size / 2, box.size)
	course.size = Vector2(1, 2)
	course.profile = SurefootProfile3D.new()
	return course
