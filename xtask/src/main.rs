//! Automation for the workspace: `cargo xtask codegen`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::fs::read_to_string("op-defs/dialects/shape.ops")?;
    let rust = opsmith_build::generate("shape", &text)?;
    Ok(std::fs::write("runtime/dialects/src/shape/generated.rs", rust)?)
}
