//! What the text of a field's code shows, in either language.

use crate::comments::without_comments;
use crate::definitions::{OpRecord, Setting, SettingValue};
use crate::edit::words;
use crate::rules::VERIFIER;

/// Whether a setting gives any code. A verifier that only succeeds counts as none.
pub(crate) fn has_code(setting: &Setting) -> bool {
    let text = match &setting.value {
        SettingValue::Unset => return false,
        SettingValue::Computed => return true,
        SettingValue::Text(text) => text,
    };
    let code: String = without_comments(text).split_whitespace().collect();
    let result =
        code.strip_prefix("return").unwrap_or(&code).trim_end_matches(';').trim_start_matches("::");
    let result = ["mlir::", "llvm::", "LogicalResult::"]
        .iter()
        .fold(result, |rest, path| rest.trim_start_matches(path));
    !(code.is_empty() || setting.field == VERIFIER.name && matches!(result, "success()" | "Ok(())"))
}

pub(crate) fn looks_into_regions(code: &str, op: &OpRecord) -> bool {
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    let code = without_comments(code);
    let outside_strings: Vec<_> =
        code.lines().flat_map(|line| line.split('"').step_by(2)).collect();
    outside_strings.into_iter().flat_map(words).map(plain).any(|word| {
        let word = word.strip_prefix("get").unwrap_or(&word);
        let is_block_of_region =
            !op.region_names.is_empty() && (word.contains("block") || word.contains("body"));
        matches!(word, "region" | "regions" | "walk" | "terminator")
            || is_block_of_region
            || op.region_names.iter().any(|name| plain(name) == word)
    })
}
