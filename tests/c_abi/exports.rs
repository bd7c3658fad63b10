//! Reads the header, and writes C tables of its exports and structs, so that `abuse.c` can miss none.

use std::fmt::Write;

/// One parameter or field, such as `const struct SurefootBody *bodies`.
struct Declaration<'a> {
    name: &'a str,
    base: &'a str,
    passing: &'static str,
}

impl<'a> Declaration<'a> {
    fn new(text: &'a str) -> Self {
        let words: Vec<_> = text.split([' ', '*']).filter(|word| !word.is_empty()).collect();
        let [.., base, name] = words[..] else { panic!("cannot read `{text}`") };
        let passing = match (text.contains('*'), words[0] == "const") {
            (false, _) => "VALUE",
            (true, true) => "INPUT",
            (true, false) => "OUTPUT",
        };
        Self { name: name.split('[').next().unwrap(), base, passing }
    }
}

pub fn tables(header: &str) -> String {
    let lines = header.lines().map(str::trim).filter(|line| !line.starts_with(['/', '#']));
    let code = lines.collect::<Vec<_>>().join(" ");
    let (types, functions) = code.split_once("extern \"C\" {").unwrap();

    let mut out = String::from("static const Field FIELDS[] = {\n");
    for definition in types.split("typedef struct ").skip(1) {
        let (owner, rest) = definition.split_once(" {").unwrap();
        for field in rest.split_once('}').unwrap().0.split(';').filter(|field| !field.trim().is_empty()) {
            let Declaration { name, base, .. } = Declaration::new(field);
            writeln!(out, r#"{{"{owner}", "{name}", "{base}", offsetof({owner}, {name})}},"#).unwrap();
        }
    }
    out.push_str("};\n");

    let mut table = String::from("static const Export EXPORTS[] = {\n");
    for (head, list) in functions.split(");").filter_map(|function| function.split_once('(')) {
        let Declaration { name, base: result, .. } = Declaration::new(head);
        let parameters: Vec<_> = list.split(',').filter(|&it| it != "void").map(Declaration::new).collect();
        let argument = |(index, it): (usize, &Declaration)| match it.passing {
            "VALUE" => format!("*({} *)a[{index}]", it.base),
            _ => format!("a[{index}]"),
        };
        let arguments = parameters.iter().enumerate().map(argument).collect::<Vec<_>>().join(", ");
        writeln!(out, "static uint32_t call_{name}(void **a) {{ (void)a; return {name}({arguments}); }}")
            .unwrap();
        let has_status = u8::from(result == "SurefootStatus");
        write!(table, r#"{{"{name}", call_{name}, {has_status}, {}, {{"#, parameters.len()).unwrap();
        for Declaration { name, base, passing } in parameters {
            write!(table, r#"{{"{name}", "{base}", {passing}, sizeof({base})}}, "#).unwrap();
        }
        table.push_str("{0}}},\n");
    }
    assert_eq!(table.lines().count() - 1, functions.matches("surefoot_").count(), "an export was missed");
    out + &table + "};\n"
}
