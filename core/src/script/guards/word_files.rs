//! Reads the guards' word files, which have sections under `[headings]`, and comments that start with `#`.

pub fn section(file: &'static str, name: &str) -> impl Iterator<Item = &'static str> + use<> {
    let heading = format!("[{name}]");
    let lines = file.lines().skip_while(move |line| *line != heading).skip(1);
    lines.take_while(|line| !line.starts_with('[')).filter(|line| !line.is_empty() && !line.starts_with('#'))
}
