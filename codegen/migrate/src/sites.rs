//! Decides what is migrated. A site is a setting with all the ops that inherit it, and with the
//! other settings that those ops need for the same flag. It changes whole or not at all.

use std::collections::BTreeMap;

use opsmith_tablegen::{Diagnostic, Diagnostics, Sources, Span};

use crate::cpp::Cpp;
use crate::definitions::edits::{self, Fate};
use crate::definitions::{Definitions, Form, Obstacle, Op, Setting, Value};
use crate::edit::{Edit, words};
use crate::project::Project;
use crate::rules::{ASSEMBLY_FORMAT, Action, Hook, Rule, VERIFIER};
use crate::rust::Rust;

#[derive(Default)]
pub(crate) struct Plan {
    pub edits: Vec<Edit>,
    pub migrated: usize,
    pub left: usize,
}

/// Asks for an op's code to become its method.
pub(crate) struct Request<'a> {
    pub op: &'a Op,
    pub hook: &'a Hook,
    pub code: &'a str,
    /// The code of the same field in the dialect's other ops.
    pub peers: Vec<&'a str>,
}

/// The edits that give an op its method.
pub(crate) struct Move {
    pub edits: Vec<Edit>,
    /// The function that became the method, and its name. There is none if the method is new.
    pub function: Option<(Span, Span)>,
}

pub(crate) fn plan(
    rules: &[Rule],
    definitions: &Definitions,
    project: &Project,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) -> Plan {
    let (cpp, rust) = (
        Cpp::read(definitions, project, sources),
        Rust::read(definitions, project, sources, diagnostics),
    );
    let (plan, fates, flags) = Default::default();
    let mut planner =
        Planner { definitions, project, sources, diagnostics, cpp, rust, plan, fates, flags };
    for rule in Rule::ALL.iter().filter(|rule| rules.contains(rule)) {
        match rule.0 {
            Action::Flag { flag, hooks } => planner.replace_fields(flag, hooks),
            Action::Rename { old, new } => planner.rename(old, new),
        }
    }
    let Planner { mut plan, fates, flags, .. } = planner;
    let fates: Vec<_> =
        fates.into_iter().map(|(index, fate)| (&definitions.settings[index], fate)).collect();
    plan.edits.extend(edits::for_settings(&fates, sources));
    plan.edits.extend(
        flags.iter().map(|(&op, flags)| edits::add_flags(&definitions.ops[op], flags, sources)),
    );
    plan
}

struct Planner<'a> {
    definitions: &'a Definitions,
    project: &'a Project,
    sources: &'a Sources,
    diagnostics: &'a mut Diagnostics,
    cpp: Cpp<'a>,
    rust: Rust<'a>,
    plan: Plan,
    /// By setting. One that is not here stays.
    fates: BTreeMap<usize, Fate>,
    /// The flags to add at the end of each op.
    flags: BTreeMap<usize, Vec<&'static str>>,
}

#[derive(Default)]
struct Site {
    settings: Vec<usize>,
    heirs: Vec<usize>,
}

impl<'a> Planner<'a> {
    fn rename(&mut self, old: &str, new: &str) {
        let mentions = self.definitions.old_names.iter();
        let mentions = mentions.filter(|name| {
            self.project.is_given(name.span.file) && self.sources.snippet(name.span) == old
        });
        if let Some(own) = mentions.clone().find(|name| name.is_declaration) {
            let message = format!("`{old}` is left alone: the given files define it themselves");
            self.diagnostics.push(Diagnostic::warning(own.span, message));
            self.plan.left += 1;
            return;
        }
        for name in mentions {
            self.plan.edits.push(Edit::at(name.span, new));
            self.plan.migrated += 1;
        }
    }

    fn replace_fields(&mut self, flag: &'static str, hooks: &'static [Hook]) {
        let settings = &self.definitions.settings;
        let is_concerned = |setting: &Setting| {
            setting.is_on_op && hooks.iter().any(|hook| hook.field == setting.field)
        };
        let concerned = (0..settings.len()).filter(|&index| is_concerned(&settings[index]));
        let (with_code, empty): (Vec<_>, Vec<_>) =
            concerned.partition(|&index| has_code(&settings[index]));

        let mut moved = Vec::new();
        for site in self.sites(&with_code, hooks) {
            let places = site.settings.iter().map(|&setting| settings[setting].name);
            let mut places =
                places.chain(site.heirs.iter().map(|&op| self.definitions.ops[op].name));
            if !places.any(|place| self.project.is_given(place.file)) {
                continue;
            }
            match self.move_code(&site, flag, hooks) {
                Ok(()) => {
                    self.fates
                        .extend(site.settings.iter().map(|&setting| (setting, Fate::Removed)));
                    self.plan.migrated += 1;
                    moved.push(site);
                }
                Err(obstacle) => self.leave(&settings[site.settings[0]], obstacle),
            }
        }

        let stays: Vec<_> =
            with_code.into_iter().filter(|setting| !self.fates.contains_key(setting)).collect();
        let hides_code =
            |setting: usize| settings[setting].overrides.iter().any(|under| stays.contains(under));
        for site in moved {
            self.fates.extend(
                site.settings.iter().filter(|&&s| hides_code(s)).map(|&s| (s, Fate::Unset)),
            );
            for op in site.heirs {
                let statement = self.definitions.ops[op].statement;
                let is_own = |s: &usize| !hides_code(*s) && statement.contains(settings[*s].name);
                match site.settings.iter().copied().find(is_own) {
                    Some(own) => _ = self.fates.insert(own, Fate::Replaced(flag)),
                    None => self.flags.entry(op).or_default().push(flag),
                }
            }
        }
        for index in empty {
            let setting = &settings[index];
            if !self.project.is_given(setting.name.file)
                || hides_code(index)
                || matches!(setting.form, Form::Declaration)
            {
                continue;
            }
            let unknown = |base| {
                Obstacle::new(
                    setting.name,
                    format!("it may hide the field of `{base}`, which cannot be found"),
                )
            };
            match setting.obstacle.clone().or(setting.unknown_base.as_ref().map(unknown)) {
                Some(obstacle) => self.leave(setting, obstacle),
                None => {
                    self.fates.insert(index, Fate::RemovedWithComment);
                    // One that hid a field is a part of that field's site.
                    self.plan.migrated +=
                        usize::from(!setting.overrides.iter().any(|&s| has_code(&settings[s])));
                }
            }
        }
    }

    /// The setting with code that an op gets `hook` from.
    fn source_of(&self, op: &Op, hook: &Hook) -> Option<usize> {
        let in_force = |field| {
            self.definitions
                .in_force(&op.settings, field)
                .filter(|&setting| has_code(&self.definitions.settings[setting]))
        };
        in_force(hook.field).filter(|_| *hook == VERIFIER || in_force(ASSEMBLY_FORMAT).is_none())
    }

    fn sites(&self, settings: &[usize], hooks: &[Hook]) -> Vec<Site> {
        let mut sites: Vec<_> =
            settings.iter().map(|&s| Site { settings: vec![s], heirs: Vec::new() }).collect();
        for (index, op) in self.definitions.ops.iter().enumerate() {
            let site_of = |sites: &[Site], setting| {
                sites.iter().position(|site| site.settings.contains(&setting))
            };
            let mut needed = hooks.iter().filter_map(|hook| self.source_of(op, hook));
            let Some(first) = needed.next().and_then(|setting| site_of(&sites, setting)) else {
                continue;
            };
            sites[first].heirs.push(index);
            for setting in needed {
                if let Some(other) = site_of(&sites, setting).filter(|&other| other != first) {
                    let Site { settings, heirs } = std::mem::take(&mut sites[other]);
                    sites[first].settings.extend(settings);
                    sites[first].heirs.extend(heirs);
                }
            }
        }
        sites.retain(|site| !site.settings.is_empty());
        sites.iter_mut().for_each(|site| site.heirs.sort());
        sites
    }

    /// An op's code for a hook, with the op's class filled in.
    fn code_of(&self, op: &Op, hook: &Hook) -> Option<String> {
        let Value::Text(code) = &self.definitions.settings[self.source_of(op, hook)?].value else {
            return None;
        };
        Some(code.replace("$cppClass", &op.class))
    }

    /// Adds the edits that give every heir its methods, or none if one cannot have them.
    fn move_code(&mut self, site: &Site, flag: &str, hooks: &[Hook]) -> Result<(), Obstacle> {
        site.settings
            .iter()
            .try_for_each(|&setting| self.check_setting(&self.definitions.settings[setting]))?;
        let (mut edits, mut warnings) = (Vec::new(), Vec::new());
        for op in site.heirs.iter().map(|&op| &self.definitions.ops[op]) {
            self.check_op(op, flag)?;
            for hook in hooks {
                let refuse = |reason| Obstacle::new(op.name, reason);
                let code = self.code_of(op, hook).ok_or_else(|| {
                    refuse(format!("this op has no `{}`, which `{flag}` would promise", hook.field))
                })?;
                let peers = self
                    .definitions
                    .ops
                    .iter()
                    .filter(|peer| peer.dialect == op.dialect && peer.name != op.name);
                let peers: Vec<_> = peers.filter_map(|peer| self.code_of(peer, hook)).collect();
                let request = Request {
                    op,
                    hook,
                    code: &code,
                    peers: peers.iter().map(String::as_str).collect(),
                };
                let is_rust = self.sources.name(op.name.file).ends_with(".ops");
                let moved =
                    if is_rust { self.rust.method(&request) } else { self.cpp.method(&request) }
                        .map_err(refuse)?;

                let (body, place) = moved
                    .function
                    .map_or((&*code, op.name), |(all, name)| (self.sources.snippet(all), name));
                if *hook == VERIFIER && looks_into_regions(body, op) {
                    let message = format!(
                        "the verifier of `{}` looks into regions, before their ops are verified",
                        op.class
                    );
                    let help = "that order is as it was; to run after them, set `hasRegionVerifier` instead";
                    warnings.push(Diagnostic::warning(place, message).help(help));
                }
                edits.extend(moved.edits);
            }
        }
        self.plan.edits.extend(edits);
        self.diagnostics.extend(warnings);
        Ok(())
    }

    fn check_setting(&self, setting: &Setting) -> Result<(), Obstacle> {
        let reason = match (&setting.value, &setting.form) {
            _ if !self.project.is_given(setting.name.file) => "it is set outside the given paths",
            (Value::Computed, _) => "its code is computed",
            (_, Form::Declaration) => "it is declared anew, not set with `let`",
            _ if !setting.reaches_def => {
                "no op that inherits it was found; give the files that define them too"
            }
            _ => return setting.obstacle.clone().map_or(Ok(()), Err),
        };
        Err(Obstacle::new(setting.name, reason))
    }

    fn check_op(&self, op: &Op, flag: &str) -> Result<(), Obstacle> {
        if !self.project.is_given(op.name.file) {
            return Err(Obstacle::new(op.name, "an op outside the given paths inherits it"));
        }
        let set_flag =
            self.definitions.in_force(&op.settings, flag).map(|s| &self.definitions.settings[s]);
        if let Some(setting) = set_flag
            && (op.statement.contains(setting.name)
                || !matches!(&setting.value, Value::Text(text) if text == "0"))
        {
            return Err(Obstacle::new(setting.name, format!("`{flag}` is set as well")));
        }
        op.obstacle.clone().map_or(Ok(()), Err)
    }

    fn leave(&mut self, setting: &Setting, Obstacle { place, reason }: Obstacle) {
        let warning = Diagnostic::warning(
            setting.name,
            format!("`{}` is left alone: {reason}", setting.field),
        );
        self.diagnostics.push(if place == setting.name {
            warning
        } else {
            warning.also(place, "here")
        });
        self.plan.left += 1;
    }
}

/// Whether a setting gives any code. A verifier that only succeeds counts as none.
fn has_code(setting: &Setting) -> bool {
    let text = match &setting.value {
        Value::Unset => return false,
        Value::Computed => return true,
        Value::Text(text) => text,
    };
    let lines = text.lines().filter_map(|line| line.split("//").next());
    let code: String = lines.flat_map(str::split_whitespace).collect();
    let result =
        code.strip_prefix("return").unwrap_or(&code).trim_end_matches(';').trim_start_matches("::");
    let result = ["mlir::", "llvm::", "LogicalResult::"]
        .iter()
        .fold(result, |rest, path| rest.trim_start_matches(path));
    !(code.is_empty()
        || setting.field == VERIFIER.field && matches!(result, "success()" | "Ok(())"))
}

fn looks_into_regions(code: &str, op: &Op) -> bool {
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    let code: String = code
        .lines()
        .filter_map(|line| line.split("//").next())
        .flat_map(|line| line.split('"').step_by(2))
        .collect::<Vec<_>>()
        .join(" ");
    words(&code).map(plain).any(|word| {
        let word = word.strip_prefix("get").unwrap_or(&word);
        let is_block_of_region =
            !op.region_names.is_empty() && (word.contains("block") || word.contains("body"));
        matches!(word, "region" | "regions" | "walk" | "terminator")
            || is_block_of_region
            || op.region_names.iter().any(|name| plain(name) == word)
    })
}
