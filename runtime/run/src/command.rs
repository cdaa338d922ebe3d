//! The command: from its arguments to its exit status.

use std::fs;
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use opsmith_files::{Output, check_outputs};
use opsmith_ir::run::{Array, Datum, Element, Limits, Machine, Stop};
use opsmith_ir::support::Reporter;
use opsmith_ir::{
    Attr, Context, DYNAMIC, Diagnostic, Ir, Op, Result, ShapedType, SymbolTables, Trait, Type,
    TypedAttr,
};

use crate::check::signature;
use crate::npy;

/// Verifies a file of IR, and runs one of its functions.
#[derive(Parser)]
#[command(
    version,
    after_help = "Example:\n  opsmith-run model.mlir --input=x.npy --input='3 : i32' --output=y.npy"
)]
struct Options {
    /// The file to read, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    file: PathBuf,

    /// The function to run
    #[arg(short, long, value_name = "NAME", default_value = "main")]
    entry: String,

    /// The next argument: a .npy file, or an attribute such as '3 : i32'; repeatable
    #[arg(long, value_name = "FILE|LITERAL", allow_hyphen_values = true)]
    input: Vec<String>,

    /// The .npy file for the next result, which is otherwise printed; repeatable
    #[arg(long, value_name = "FILE")]
    output: Vec<PathBuf>,

    /// What the scalable sizes of vectors are multiplied by
    #[arg(long, value_name = "N", default_value_t = Limits::default().vscale, value_parser = clap::value_parser!(u32).range(1..=1 << 16))]
    vscale: u32,

    /// Stop after so many ops
    #[arg(long, value_name = "N", default_value_t = Limits::default().steps)]
    max_steps: u64,

    /// Stop at calls that are nested deeper
    #[arg(long, value_name = "N", default_value_t = Limits::default().depth)]
    max_depth: usize,

    /// Stop if arrays, buffers and recursive calls take more bytes
    #[arg(long, value_name = "BYTES", default_value_t = Limits::default().memory)]
    max_memory: usize,
}

/// Runs as a command like `opsmith-run`, with the arguments of this process. Any error gives the
/// status 1.
pub fn main(name: &'static str, context: &Context) -> ExitCode {
    let options = Options::command()
        .name(name)
        .try_get_matches()
        .and_then(|it| Options::from_arg_matches(&it));
    let failure = match options {
        Ok(options) => options.run(context).err(),
        Err(usage) if usage.print().is_ok() && !usage.use_stderr() => None,
        Err(_) => Some(String::new()),
    };
    let Some(message) = failure else { return ExitCode::SUCCESS };
    // With no way to report, the status still tells.
    _ = io::stderr().write_all(message.as_bytes());
    ExitCode::FAILURE
}

fn is_file(input: &str) -> bool {
    input.ends_with(".npy") || Path::new(input).exists()
}

impl Options {
    /// Fails with the text to show.
    fn run(&self, context: &Context) -> Result<(), String> {
        let outputs: Vec<_> = self.output.iter().map(PathBuf::as_path).collect();
        let inputs = self
            .input
            .iter()
            .filter(|input| is_file(input))
            .map(Path::new)
            .chain([self.file.as_path()]);
        check_outputs(&outputs, inputs).map_err(|error| format!("error: {error}\n"))?;

        let (name, bytes) = if self.file == Path::new("-") {
            let mut bytes = Vec::new();
            ("<stdin>".to_owned(), io::stdin().read_to_end(&mut bytes).map(|_| bytes))
        } else {
            (self.file.display().to_string(), fs::read(&self.file))
        };
        let bytes = bytes.map_err(|error| format!("error: cannot read '{name}': {error}\n"))?;
        // Bytecode has no lines to show.
        let text = str::from_utf8(&bytes).unwrap_or_default().to_owned();
        let reporter = Reporter::new(&name, text.trim_start_matches('\u{FEFF}'));
        let (ir, top) =
            Ir::read(context, &name, bytes).map_err(|error| reporter.render(&[error]))?;
        let errors = ir.op(top).errors();
        if !errors.is_empty() {
            return Err(reporter.render(&errors));
        }
        self.run_function(ir.op(top))
            .map_err(|error| reporter.render(&[error.or_at(ir.op(top).position())]))
    }

    fn run_function(&self, module: Op<'_>) -> Result {
        let name = self.entry.trim_start_matches('@');
        let function =
            SymbolTables::new().lookup_in(module, name).and_then(|op| Some((op, signature(op)?)));
        let Some((function, signature)) = function else {
            return Err(no_such_function(module, name));
        };
        let (inputs, results) = (signature.inputs(), signature.results());
        if self.input.len() != inputs.len() || self.output.len() > results.len() {
            return Err(function.plain_error(format!(
                "@{name} is of type '{signature}', but got {} `--input` and {} `--output`",
                self.input.len(),
                self.output.len()
            )));
        }

        let mut limits = Limits::default();
        (limits.steps, limits.depth, limits.memory, limits.vscale) =
            (self.max_steps, self.max_depth, self.max_memory, self.vscale);
        let mut machine =
            Machine::new(module.ir(), limits, BufWriter::new(QuietPipe(io::stdout().lock())));
        let mut arguments = Vec::new();
        for (index, (input, ty)) in self.input.iter().zip(inputs).enumerate() {
            let datum = if is_file(input) {
                from_file(&mut machine, input, ty)
            } else {
                from_literal(&mut machine, input, ty)
            };
            let wrong = |why| {
                function.plain_error(format!(
                    "'{input}' cannot be argument #{index}, of type '{ty}': {why}"
                ))
            };
            arguments.push(datum.map_err(wrong)?);
        }
        let returned =
            machine.run(function, arguments).map_err(|error| match machine.take_reason() {
                Stop::Limit => error.note_at(
                    function.position(),
                    "`--max-steps`, `--max-depth` and `--max-memory` set the limits",
                ),
                _ => error,
            })?;

        // No file is touched unless all can be made.
        let mut files = Vec::new();
        for (index, (datum, ty)) in returned.iter().zip(results).enumerate() {
            let failed =
                |why: String| function.plain_error(format!("cannot give result #{index}: {why}"));
            match self.output.get(index) {
                Some(path) => files.push((path, to_file(&machine, datum, ty).map_err(failed)?)),
                None => writeln!(machine, "{}", to_text(&machine, datum, ty).map_err(failed)?)?,
            }
        }
        machine.flush()?;
        let cannot_write = |path: &Path, error| {
            Diagnostic::error(format!("cannot write '{}': {error}", path.display()))
        };
        let mut opened = Vec::new();
        for (path, bytes) in files {
            let written =
                Output::open(path).and_then(|mut out| out.write_all(&bytes).map(|()| out));
            opened.push((path, written.map_err(|error| cannot_write(path, error))?));
        }
        opened
            .into_iter()
            .try_for_each(|(path, out)| out.keep().map_err(|error| cannot_write(path, error)))
    }
}

fn no_such_function(module: Op<'_>, name: &str) -> Diagnostic {
    let functions = module
        .regions()
        .flat_map(|region| region.ops())
        .filter(|op| op.has_trait(Trait::FunctionOpInterface));
    let names: Vec<_> =
        functions.filter_map(Op::symbol_name).take(20).map(|name| format!("@{name}")).collect();
    let error = module.plain_error(format!("there is no function @{name}"));
    if names.is_empty() {
        error
    } else {
        error.note_at(module.position(), format!("`-e NAME` picks one of {}", names.join(", ")))
    }
}

fn element_type(ty: Type<'_>) -> Type<'_> {
    ty.cast().map_or(ty, ShapedType::element_type)
}

fn shape_fits(machine: &Machine<'_>, shape: &[i64], ty: Type<'_>) -> bool {
    let Some(ty) = ty.cast::<ShapedType>() else { return shape.is_empty() };
    let wanted = machine.shape_of(ty);
    ty.rank().is_none()
        || (wanted.len() == shape.len()
            && wanted.iter().zip(shape).all(|(a, b)| a == b || *a == DYNAMIC))
}

fn as_value_of(machine: &mut Machine<'_>, array: Array, ty: Type<'_>) -> Result<Datum, String> {
    if !ty.is::<ShapedType>() {
        return Ok(array.get(0));
    }
    machine.holding(array, ty).map_err(|error| format!("it {}", error.message()))
}

fn from_file(machine: &mut Machine<'_>, path: &str, ty: Type<'_>) -> Result<Datum, String> {
    let bytes = fs::read(path).map_err(|error| error.to_string())?;
    let array = npy::read(machine.memory(), &bytes, element_type(ty), |shape| {
        shape_fits(machine, shape, ty)
    })?;
    as_value_of(machine, array, ty)
}

/// The type may be left out where the argument settles it.
fn from_literal(machine: &mut Machine<'_>, text: &str, ty: Type<'_>) -> Result<Datum, String> {
    let context = machine.context();
    let attr =
        Attr::parse(context, &format!("{text} : {ty}")).or_else(|_| Attr::parse(context, text));
    let attr =
        attr.map_err(|error| format!("it is no file, and no attribute: {}", error.message()))?;
    let written = attr.cast().map_or(ty, TypedAttr::ty);
    let datum =
        machine.datum_of(attr, written).map_err(|error| format!("it {}", error.message()))?;
    match datum {
        Datum::Array(array)
            if element_type(written) == element_type(ty)
                && shape_fits(machine, array.shape(), ty) =>
        {
            as_value_of(machine, array, ty)
        }
        _ if written == ty && datum.fits(ty) => Ok(datum),
        _ => Err(format!("it is {attr}")),
    }
}

fn to_file(machine: &Machine<'_>, datum: &Datum, ty: Type<'_>) -> Result<Vec<u8>, String> {
    let array = match datum {
        Datum::Array(array) => Ok(array.clone()),
        Datum::Buffer(buffer) => buffer.to_array(),
        scalar => Array::filled(machine.memory(), Element::of(ty), &[], scalar),
    };
    npy::write(&array.map_err(|error| format!("it {}", error.message()))?, element_type(ty))
}

fn to_text<'a>(machine: &Machine<'a>, datum: &Datum, ty: Type<'a>) -> Result<String, String> {
    match (machine.attr_of(datum, ty), datum) {
        (Some(attr), _) => Ok(attr.to_string()),
        (None, Datum::Poison) => Ok("#ub.poison".into()),
        (None, Datum::Other(_)) => Ok(format!("{datum:?}")),
        (None, Datum::Buffer(buffer)) if let Err(error) = buffer.to_array() => {
            Err(format!("it {}", error.message()))
        }
        (None, _) => {
            Err("it has poison, or elements that have never been written or are no numbers".into())
        }
    }
}

/// An output whose reader may have seen enough, as `head` has.
struct QuietPipe<W>(W);

impl<W: Write> Write for QuietPipe<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).or_else(|error| {
            if error.kind() == ErrorKind::BrokenPipe { Ok(bytes.len()) } else { Err(error) }
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().or_else(|error| {
            if error.kind() == ErrorKind::BrokenPipe { Ok(()) } else { Err(error) }
        })
    }
}
