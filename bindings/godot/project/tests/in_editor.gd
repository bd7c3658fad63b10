@tool
extends Node
## Tests the nodes in the editor, and quits it. It does nothing unless Godot is given --test.

const Listener := preload("listener.gd")

var _failures := PackedStringArray()


func _ready() -> void:
	if "--test" in OS.get_cmdline_user_args():
		var listener := Listener.new()
		OS.add_logger(listener)
		await _test($Platformer/SurefootLevel2D, $Platformer/Chaser, $Platformer/Patroller)
		OS.remove_logger(listener)
		_failures.append_array(listener.messages)
		print("in the editor: ", "FAILED %s" % _failures if _failures else "ok")
		get_tree().quit(1 if _failures else 0)


func _test(level: SurefootLevel, chaser: Node2D, patroller: Node2D) -> void:
	var start := chaser.position
	var jumps: Array[int] = []
	await level.bake_finished
	for enemy: Node in [chaser, patroller]:
		EditorInterface.get_selection().clear()
		EditorInterface.get_selection().add_node(enemy)
		await get_tree().physics_frame
		level._overlay._next_reading = 0
		await get_tree().physics_frame
		var lines: Array = level._overlay._shown[level._overlay._bake][0]
		jumps.append(lines[1][1].size())
	_expect(
		jumps[0] > jumps[1] and jumps[1] > 0,
		"the stronger jumper has more jumps drawn: %s" % [jumps]
	)
	_expect(chaser.position == start, "no enemy moves")

	var agent := chaser.get_node("SurefootAgent2D") as SurefootAgent
	_expect(agent._get_configuration_warnings().is_empty(), "the chaser has no warning")
	chaser.position.x -= 500
	_expect("No floor" in "".join(agent._get_configuration_warnings()), "it has one in mid-air")

	level.save_bake = true
	var path := level.saved_bake.resource_path
	_expect(
		path.get_base_dir() == "res://tests" and FileAccess.file_exists(path), "a bake is saved"
	)
	DirAccess.remove_absolute(path)


func _expect(holds: bool, what: String) -> void:
	if not holds:
		_failures.append(what)
