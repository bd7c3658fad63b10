# Writes each C# block of some Markdown pages to a file in `folder`. A block with a class is left as it is. Any
# other becomes a method Run, and the block of text after it, which is what it prints, a constant Output.

function flush(    file) {
    if (code == "") return
    file = folder "/Sample" ++count ".cs"
    if (code ~ /class /) {
        printf "%s%s", usings, code >file
    } else {
        printf "%snamespace Manual { public static class Sample%d {\n", usings, count >file
        printf "public const string Page = \"%s\", Output = @\"%s\";\n", page, output >file
        printf "public static async System.Threading.Tasks.Task Run() {\n%s} } }\n", code >file
    }
    close(file)
    usings = code = output = ""
}

/^```csharp/ { flush(); block = "code"; page = FILENAME; next }
/^```text/ && code != "" && output == "" && page == FILENAME { block = "output"; next }
/^```/ { block = ""; next }
block == "code" && /^using [A-Za-z.]+;/ { usings = usings $0 "\n"; next }
block == "code" { code = code $0 "\n" }
block == "output" { output = output $0 "\n" }
END { flush() }
