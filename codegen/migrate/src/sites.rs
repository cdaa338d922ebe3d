//! Decides what is migrated. A site is a setting with all the ops that inherit it, and with the
//! other settings that those ops need for the same flag. It changes whole or not at all.

use std::collections::BTreeMap;

use cranelift_entity::SecondaryMap;
use opsmith_tablegen::{Diagnostic, Diagnostics, FileId, Sources};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::code::{has_code, looks_into_regions};
use crate::comments::DroppedCode;
use crate::cpp::CppCode;
use crate::definitions::edits::{self, Fate};
use crate::definitions::{
    Definitions, DialectIndex, Form, Obstacle, OpIndex, OpRecord, Setting, SettingIndex,
    SettingValue,
};
use crate::edit::Edit;
use crate::project::Project;
use crate::request::{CodeMove, DialectCode, MoveRequest};
use crate::rules::{ASSEMBLY_FORMAT, Action, CodeField, Rule, VERIFIER};
use crate::rust::RustCode;

#[derive(Default)]
pub(crate) struct Plan {
    /// Only given files are here.
    pub edits: FxHashMap<FileId, Vec<Edit>>,
    pub dropped_code: DroppedCode,
    /// The files that lose a field whose heirs may get their flags in other files.
    pub losers: FxHashSet<FileId>,
    pub migrated: usize,
    pub left: usize,
}

impl Plan {
    fn add(&mut self, edits: impl IntoIterator<Item = Edit>) {
        for edit in edits {
            self.edits.entry(edit.span.file).or_default().push(edit);
        }
    }
}

pub(crate) fn plan(
    rules: &[Rule],
    definitions: &Definitions,
    project: &Project,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) -> Plan {
    let mut planner = Planner {
        cpp: CppCode::read(definitions, project, sources),
        rust: RustCode::read(definitions, project, sources, diagnostics),
        definitions,
        project,
        sources,
        diagnostics,
        plan: Plan::default(),
        fates: BTreeMap::new(),
        flags: BTreeMap::new(),
        copied: FxHashSet::default(),
    };
    for rule in Rule::ALL.iter().filter(|rule| rules.contains(rule)) {
        match rule.0 {
            Action::Flag { flag, fields } => planner.replace_fields(flag, fields),
            Action::Rename { old, new } => planner.rename(old, new),
        }
    }
    planner.finish()
}

struct Planner<'a> {
    definitions: &'a Definitions,
    project: &'a Project,
    sources: &'a Sources,
    diagnostics: &'a mut Diagnostics,
    cpp: CppCode<'a>,
    rust: RustCode<'a>,
    plan: Plan,
    /// A setting that is not here stays.
    fates: BTreeMap<SettingIndex, Fate>,
    /// The flags to add at the end of each op.
    flags: BTreeMap<OpIndex, Vec<&'static str>>,
    /// The settings whose code some new method holds.
    copied: FxHashSet<SettingIndex>,
}

#[derive(Default)]
struct Site {
    settings: Vec<SettingIndex>,
    heirs: Vec<OpIndex>,
}

type CodeByDialect = FxHashMap<(DialectIndex, &'static str), DialectCode>;

impl Planner<'_> {
    fn finish(self) -> Plan {
        let Planner { definitions, sources, mut plan, .. } = self;
        let mut fates = Vec::new();
        for (index, fate) in self.fates {
            let setting = &definitions.settings[index];
            let dropped = match &setting.value {
                SettingValue::Text(code) if !self.copied.contains(&index) => code.clone(),
                _ => String::new(),
            };
            plan.dropped_code.insert(setting.value_span, dropped);
            if has_code(setting) && !matches!(fate, Fate::Replaced(_)) {
                plan.losers.insert(setting.name.file);
            }
            fates.push((setting, fate));
        }
        plan.add(edits::for_settings(&fates, sources));
        for (op, flags) in self.flags {
            plan.add([edits::add_flags(&definitions.ops[op], &flags, sources)]);
        }
        debug_assert!(plan.edits.keys().all(|&file| self.project.is_given(file)));
        plan
    }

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
            self.plan.add([Edit::at(name.span, new)]);
            self.plan.migrated += 1;
        }
    }

    fn replace_fields(&mut self, flag: &'static str, fields: &'static [CodeField]) {
        let settings = &self.definitions.settings;
        let (mut with_code, mut empty) = (Vec::new(), Vec::new());
        for (index, setting) in settings {
            if !fields.iter().any(|field| field.name == setting.field) {
                continue;
            }
            match (setting.is_on_op, has_code(setting)) {
                (true, true) => with_code.push(index),
                (true, false) => empty.push(index),
                (false, true) => self.report_type_or_attr(setting),
                (false, false) => {}
            }
        }

        let code = self.code_by_dialect(fields);
        let mut moved = Vec::new();
        for site in self.sites(&with_code, fields) {
            if !self.touches_given_file(&site) {
                continue;
            }
            match self.move_code(&site, flag, fields, &code) {
                Ok(()) => {
                    self.fates.extend(site.settings.iter().map(|&index| (index, Fate::Removed)));
                    self.plan.migrated += 1;
                    moved.push(site);
                }
                Err(obstacle) => self.leave(&settings[site.settings[0]], obstacle),
            }
        }

        // What overrides code that stays must go on hiding it.
        let stays: FxHashSet<_> =
            with_code.into_iter().filter(|index| !self.fates.contains_key(index)).collect();
        let hides_code =
            |index: SettingIndex| settings[index].overrides.iter().any(|it| stays.contains(it));
        for site in moved {
            self.set_flags(&site, flag, hides_code);
        }
        for index in empty.into_iter().filter(|&index| !hides_code(index)) {
            self.remove_empty(index);
        }
    }

    fn report_type_or_attr(&mut self, setting: &Setting) {
        if setting.is_on_type_or_attr && self.project.is_given(setting.name.file) {
            let reason = "it belongs to a type or an attribute, whose code must be moved by hand";
            self.leave(setting, Obstacle::new(setting.name, reason));
        }
    }

    fn touches_given_file(&self, site: &Site) -> bool {
        let settings = site.settings.iter().map(|&index| self.definitions.settings[index].name);
        let heirs = site.heirs.iter().map(|&op| self.definitions.ops[op].name);
        settings.chain(heirs).any(|place| self.project.is_given(place.file))
    }

    /// An op's flag takes the place of its own field, or else goes at its end.
    fn set_flags(
        &mut self,
        site: &Site,
        flag: &'static str,
        hides_code: impl Fn(SettingIndex) -> bool,
    ) {
        let (unset, removed): (Vec<_>, Vec<_>) =
            site.settings.iter().partition(|&&index| hides_code(index));
        self.fates.extend(unset.into_iter().map(|index| (index, Fate::Unset)));
        for &heir in &site.heirs {
            let op = &self.definitions.ops[heir];
            let is_own = |&&index: &&SettingIndex| {
                op.statement.contains(self.definitions.settings[index].name)
            };
            match removed.iter().find(is_own) {
                Some(&own) => _ = self.fates.insert(own, Fate::Replaced(flag)),
                None => self.flags.entry(heir).or_default().push(flag),
            }
        }
    }

    fn remove_empty(&mut self, index: SettingIndex) {
        let settings = &self.definitions.settings;
        let setting = &settings[index];
        if !self.project.is_given(setting.name.file) || matches!(setting.form, Form::Declaration) {
            return;
        }
        if let Some(obstacle) = &setting.obstacle {
            return self.leave(setting, obstacle.clone());
        }
        if let Some(base) = &setting.unknown_base {
            let reason = format!("it may hide the field of `{base}`, which cannot be found");
            return self.leave(setting, Obstacle::new(setting.name, reason));
        }
        self.fates.insert(index, Fate::Removed);
        // One that hid a field is a part of that field's site.
        if !setting.overrides.iter().any(|&hidden| has_code(&settings[hidden])) {
            self.plan.migrated += 1;
        }
    }

    /// The setting with code that an op gets `field` from.
    fn source_of(&self, op: &OpRecord, field: &CodeField) -> Option<SettingIndex> {
        let in_force = |name| {
            let index = self.definitions.in_force(&op.settings, name);
            index.filter(|&index| has_code(&self.definitions.settings[index]))
        };
        if *field != VERIFIER && in_force(ASSEMBLY_FORMAT).is_some() {
            return None;
        }
        in_force(field.name)
    }

    fn sites(&self, settings: &[SettingIndex], fields: &[CodeField]) -> Vec<Site> {
        let mut sites = Vec::new();
        let mut site_of = SecondaryMap::<_, Option<usize>>::new();
        for &setting in settings {
            site_of[setting] = Some(sites.len());
            sites.push(Site { settings: vec![setting], heirs: Vec::new() });
        }
        for (index, op) in &self.definitions.ops {
            let mut needed = fields.iter().filter_map(|field| self.source_of(op, field));
            let Some(first) = needed.next().and_then(|setting| site_of[setting]) else { continue };
            sites[first].heirs.push(index);
            for setting in needed {
                if let Some(other) = site_of[setting].filter(|&other| other != first) {
                    let Site { settings, heirs } = std::mem::take(&mut sites[other]);
                    settings.iter().for_each(|&merged| site_of[merged] = Some(first));
                    sites[first].settings.extend(settings);
                    sites[first].heirs.extend(heirs);
                }
            }
        }
        sites.retain(|site| !site.settings.is_empty());
        sites.iter_mut().for_each(|site| site.heirs.sort());
        sites
    }

    /// An op's code for a field, with the op's class filled in.
    fn code_of(&self, op: &OpRecord, field: &CodeField) -> Option<String> {
        match &self.definitions.settings[self.source_of(op, field)?].value {
            SettingValue::Text(code) => Some(code.replace("$cppClass", &op.class)),
            SettingValue::Unset | SettingValue::Computed => None,
        }
    }

    fn code_by_dialect(&self, fields: &'static [CodeField]) -> CodeByDialect {
        let mut all = CodeByDialect::default();
        for op in self.definitions.ops.values() {
            for field in fields {
                if let Some(code) = self.code_of(op, field) {
                    all.entry((op.dialect, field.name)).or_default().add(code);
                }
            }
        }
        all
    }

    /// Adds the edits that give every heir its methods, or none if one cannot have them.
    fn move_code(
        &mut self,
        site: &Site,
        flag: &str,
        fields: &[CodeField],
        all_code: &CodeByDialect,
    ) -> Result<(), Obstacle> {
        for &setting in &site.settings {
            self.check_setting(&self.definitions.settings[setting])?;
        }
        let (mut site_edits, mut warnings, mut copied) = (Vec::new(), Vec::new(), Vec::new());
        for op in site.heirs.iter().map(|&op| &self.definitions.ops[op]) {
            self.check_op(op, flag)?;
            for field in fields {
                let Some(code) = self.code_of(op, field) else {
                    let reason =
                        format!("this op has no `{}`, which `{flag}` would promise", field.name);
                    return Err(Obstacle::new(op.name, reason));
                };
                let dialect_code = &all_code[&(op.dialect, field.name)];
                let request = MoveRequest { op, field, code: &code, dialect_code };
                let is_rust = self.sources.name(op.name.file).ends_with(".ops");
                let moved =
                    if is_rust { self.rust.method(&request) } else { self.cpp.method(&request) };
                let (body, place) = match moved.map_err(|reason| Obstacle::new(op.name, reason))? {
                    CodeMove::InPlace { edits, function, name } => {
                        site_edits.extend(edits);
                        (self.sources.snippet(function), name)
                    }
                    CodeMove::Copied(edits) => {
                        site_edits.extend(edits);
                        copied.extend(self.source_of(op, field));
                        (&*code, op.name)
                    }
                    CodeMove::Done => continue,
                };
                if *field == VERIFIER && looks_into_regions(body, op) {
                    let message = format!(
                        "the verifier of `{}` looks into regions, before their ops are verified",
                        op.class
                    );
                    let help = "that order is as it was; to run after them, set `hasRegionVerifier` instead";
                    warnings.push(Diagnostic::warning(place, message).help(help));
                }
            }
        }
        self.plan.add(site_edits);
        self.copied.extend(copied);
        self.diagnostics.extend(warnings);
        Ok(())
    }

    fn check_setting(&self, setting: &Setting) -> Result<(), Obstacle> {
        let reason = match (&setting.value, &setting.form) {
            _ if !self.project.is_given(setting.name.file) => "it is set outside the given paths",
            (SettingValue::Computed, _) => "its code is computed",
            (_, Form::Declaration) => "it is declared anew, not set with `let`",
            _ if !setting.reaches_def => {
                "no op that inherits it was found; give the files that define them too"
            }
            _ => return setting.obstacle.clone().map_or(Ok(()), Err),
        };
        Err(Obstacle::new(setting.name, reason))
    }

    fn check_op(&self, op: &OpRecord, flag: &str) -> Result<(), Obstacle> {
        if !self.project.is_given(op.name.file) {
            return Err(Obstacle::new(op.name, "an op outside the given paths inherits it"));
        }
        let set_flag =
            self.definitions.in_force(&op.settings, flag).map(|s| &self.definitions.settings[s]);
        if let Some(setting) = set_flag
            && (op.statement.contains(setting.name)
                || !matches!(&setting.value, SettingValue::Text(text) if text == "0"))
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
