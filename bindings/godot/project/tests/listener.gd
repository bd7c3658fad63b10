extends Logger
## Keeps the errors and warnings of Godot's log.

var messages: Array[String] = []


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	_error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	messages.append(code + rationale)
