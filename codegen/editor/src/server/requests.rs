//! Hands each request to its feature.

use lsp_server::{ErrorCode, Request, Response};
use lsp_types::request::{
    CodeActionRequest, Completion, DocumentSymbolRequest, Formatting, GotoDefinition,
    GotoImplementation, HoverRequest, PrepareRenameRequest, References, Rename, Request as Method,
    WorkspaceSymbolRequest,
};

use crate::features::{
    Refusal, actions, completion, formatting, hooks, hover, navigation, symbols,
};
use crate::workspace::Workspace;

pub(super) fn respond(workspace: &Workspace, request: Request) -> Response {
    match request.method.as_str() {
        CodeActionRequest::METHOD => {
            answer::<CodeActionRequest>(request, |it| Ok(actions::at(workspace, &it)))
        }
        Completion::METHOD => answer::<Completion>(request, |it| {
            Ok(completion::at(workspace, &it.text_document_position))
        }),
        DocumentSymbolRequest::METHOD => answer::<DocumentSymbolRequest>(request, |it| {
            Ok(symbols::of_document(workspace, &it.text_document.uri))
        }),
        Formatting::METHOD => answer::<Formatting>(request, |it| {
            Ok(formatting::edits(workspace, &it.text_document.uri))
        }),
        GotoDefinition::METHOD => answer::<GotoDefinition>(request, |it| {
            Ok(navigation::definition(workspace, &it.text_document_position_params))
        }),
        GotoImplementation::METHOD => answer::<GotoImplementation>(request, |it| {
            Ok(hooks::implementation(workspace, &it.text_document_position_params))
        }),
        HoverRequest::METHOD => answer::<HoverRequest>(request, |it| {
            Ok(hover::at(workspace, &it.text_document_position_params))
        }),
        PrepareRenameRequest::METHOD => {
            answer::<PrepareRenameRequest>(request, |it| navigation::prepare_rename(workspace, &it))
        }
        References::METHOD => {
            answer::<References>(request, |it| Ok(navigation::references(workspace, &it)))
        }
        Rename::METHOD => answer::<Rename>(request, |it| navigation::rename(workspace, &it)),
        WorkspaceSymbolRequest::METHOD => answer::<WorkspaceSymbolRequest>(request, |it| {
            Ok(Some(symbols::of_workspace(workspace, &it.query)))
        }),
        method => Response::new_err(
            request.id,
            ErrorCode::MethodNotFound as i32,
            format!("there is no method `{method}`"),
        ),
    }
}

pub(super) fn answer<M: Method>(
    request: Request,
    feature: impl FnOnce(M::Params) -> Result<M::Result, Refusal>,
) -> Response {
    let Request { id, params, .. } = request;
    match serde_json::from_value(params).map(feature) {
        Ok(Ok(result)) => Response::new_ok(id, result),
        Ok(Err(Refusal(reason))) => Response::new_err(id, ErrorCode::RequestFailed as i32, reason),
        Err(error) => Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string()),
    }
}
