//! Times opsmith on inputs made here, beside MLIR 22's tools where those are installed.

mod author_loop;
mod compiler;
mod inputs;
mod measure;
mod running;
mod stablehlo;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use self::measure::{Job, compare, print_growth};
pub(crate) use self::measure::{MEASURE, print_cost};
use crate::Result;

const REAL_DIALECTS: [&str; 4] =
    ["Vector/IR/VectorOps", "Arith/IR/ArithOps", "LLVMIR/LLVMOps", "SPIRV/IR/SPIRVOps"];

struct Bench {
    root: PathBuf,
    scratch: PathBuf,
    /// MLIR's include folder, if MLIR is installed.
    mlir: Option<PathBuf>,
}

type Suite = fn(&Bench) -> Result;

const SUITES: [(&str, Suite); 8] = [
    ("generator", Bench::generator),
    ("runtime", Bench::runtime),
    ("compiler", compiler::run),
    ("run", running::run),
    ("bytecode", Bench::bytecode),
    ("stablehlo", stablehlo::run),
    ("growth", Bench::growth),
    ("loop", author_loop::run),
];

pub(crate) fn run(root: &Path, wanted: &[String]) -> Result {
    if wanted.iter().any(|name| SUITES.iter().all(|(suite, _)| suite != name)) {
        return Err(crate::USAGE.into());
    }
    let bench =
        Bench { root: root.to_owned(), scratch: root.join("target/bench"), mlir: mlir_includes() };
    fs::create_dir_all(&bench.scratch)?;
    bench
        .cargo(&["build", "--release", "-p", "opsmith", "-p", "opsmith-opt", "-p", "opsmith-run"])
        .run()?;
    for (name, suite) in SUITES {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            println!("\n{name}");
            suite(&bench)?;
        }
    }
    Ok(())
}

fn mlir_includes() -> Option<PathBuf> {
    let output = Command::new("llvm-config-22").arg("--includedir").output().ok()?;
    let folder = PathBuf::from(String::from_utf8(output.stdout).ok()?.trim());
    folder.join("mlir/IR/OpBase.td").exists().then_some(folder)
}

impl Bench {
    fn cargo(&self, arguments: &[&str]) -> Job {
        let manifest = self.root.join("Cargo.toml");
        Job::new(env!("CARGO")).args(arguments).arg("--manifest-path").arg(manifest)
    }

    fn ours(&self, command: &str) -> Job {
        Job::new(self.root.join("target/release").join(command))
    }

    fn input(&self, name: &str, text: String) -> Result<PathBuf> {
        let path = self.scratch.join(name);
        fs::write(&path, text)?;
        Ok(path)
    }

    fn generator(&self) -> Result {
        let mut works =
            vec![("gen, 10,000 ops", vec![self.input("large.td", inputs::dialect(10_000))?])];
        if let Some(mlir) = &self.mlir {
            let files = REAL_DIALECTS.map(|name| mlir.join(format!("mlir/Dialect/{name}.td")));
            works.insert(0, ("gen, four real dialects", files.to_vec()));
        }
        let includes = || self.mlir.iter().map(|folder| format!("-I{}", folder.display()));
        for (name, files) in works {
            let ours =
                files.iter().map(|file| self.ours("opsmith").arg("gen").args(includes()).arg(file));
            let theirs = files.iter().filter(|_| self.mlir.is_some()).flat_map(|file| {
                let tblgen =
                    |action| Job::new("mlir-tblgen-22").arg(action).args(includes()).arg(file);
                ["-gen-op-decls", "-gen-op-defs"].map(tblgen)
            });
            compare(name, &ours.collect::<Vec<_>>(), &theirs.collect::<Vec<_>>())?;
        }
        let rust =
            opsmith_build::Config::new().rust(self.input("lines.td", inputs::dialect(1000))?);
        let rust = rust.into_output().ok_or("the dialect of the benchmark has errors")?;
        let code =
            rust.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"));
        println!("  generated code: {} lines an op", code.count() / 1000);
        Ok(())
    }

    fn runtime(&self) -> Result {
        for (name, ops, flag) in [
            ("start-up", 0, None),
            ("parse, verify and print, 1M ops", 1_000_000, None),
            ("--cse, 100k ops", 100_000, Some("--cse")),
            ("--canonicalize, 100k ops", 100_000, Some("--canonicalize")),
        ] {
            let file = self.input("program.mlir", inputs::program(ops))?;
            let theirs = self.mlir.as_ref().map(|_| Job::new("mlir-opt-22").arg(&file).args(flag));
            compare(name, &[self.ours("opsmith-opt").arg(&file).args(flag)], theirs.as_slice())?;
        }
        Ok(())
    }

    fn bytecode(&self) -> Result {
        type Maker = fn() -> String;
        let works: [(&str, Maker); 3] = [
            ("256 MiB of dense constants", || inputs::weights(16, false)),
            ("256 MiB of resources", || inputs::weights(16, true)),
            ("1M ops", || inputs::program(1_000_000)),
        ];
        let (file, copy) = (self.scratch.join("input.mlirbc"), self.scratch.join("copy.mlirbc"));
        for (name, make) in works {
            let text = self.input("input.mlir", make())?;
            self.ours("opsmith-opt").arg(text).args(["--emit-bytecode", "-o"]).arg(&file).run()?;
            let job = |tool: Job| tool.arg(&file).args(["--emit-bytecode", "-o"]).arg(&copy);
            let theirs = self.mlir.as_ref().map(|_| job(Job::new("mlir-opt-22")));
            compare(name, &[job(self.ours("opsmith-opt"))], theirs.as_slice())?;
        }
        Ok(())
    }

    /// What ten times the input costs, for each way to grow.
    fn growth(&self) -> Result {
        for &(name, size, make) in inputs::GROWTH {
            let job = |size| -> Result<Job> {
                let text = make(size);
                Ok(if text.starts_with("include") {
                    self.ours("opsmith").arg("gen").arg(self.input(&format!("{size}.td"), text)?)
                } else {
                    let file = self.input(&format!("{size}.mlir"), text)?;
                    self.ours("opsmith-opt").arg(file).args(["--cse", "--canonicalize"])
                })
            };
            print_growth(name, size, job)?;
        }
        compiler::growth(self)
    }
}
