extends SceneTree
## Runs each test_ method of each test_*.gd in this folder, or those whose names have a given word.
## It needs Godot 4.5, to read the log.

const Case := preload("case.gd")
const Listener := preload("listener.gd")


func _initialize() -> void:
	_run.call_deferred()


func _run() -> void:
	var listener := Listener.new()
	OS.add_logger(listener)
	var word := "".join(OS.get_cmdline_user_args())
	var passed := 0
	var failed := 0
	for file: String in DirAccess.get_files_at("res://tests"):
		if not file.match("test_*.gd"):
			continue
		var script := load("res://tests/" + file) as GDScript
		failed += int(not script.can_instantiate())
		for method: Dictionary in script.get_script_method_list():
			var title := "%s: %s" % [file, method.name]
			if (method.name as String).begins_with("test_") and (word.is_empty() or word in title):
				var failures := await _run_one(script, method.name, listener)
				print("FAILED " if failures else "ok     ", title, "".join(failures))
				failed += int(not failures.is_empty())
				passed += int(failures.is_empty())
	OS.remove_logger(listener)
	print("%d passed, %d failed" % [passed, failed])
	quit(0 if failed == 0 and passed > 0 else 1)


func _run_one(script: GDScript, method: String, listener: Listener) -> PackedStringArray:
	var case: Case = script.new()
	case.messages = listener.messages
	root.add_child(case)
	await case.call(method)
	var failures := case.failures
	case.queue_free()
	await physics_frame
	await physics_frame
	for message: String in listener.messages:
		failures.append("\n    unexpected in the log: " + message)
	listener.messages.clear()
	return failures
