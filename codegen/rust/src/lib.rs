//! Generates Rust from op definitions.

use quote::{format_ident, quote};

/// The Rust for the ops of the dialect `dialect`, which `text` defines.
pub fn generate(dialect: &str, text: &str) -> Result<String, Box<dyn std::error::Error>> {
    let prelude: String = opsmith_defs::FILES.iter().map(|(_, text)| *text).collect();
    let records = opsmith_tablegen::evaluate(&(prelude + text))?;
    let ops = opsmith_ods::ops(&records).ok_or("a name does not resolve")?;
    let table = |op: &opsmith_ods::Op| format_ident!("{}", op.class.to_uppercase());
    let tables = ops.iter().map(table);
    let items = ops.iter().map(|op| {
        let opsmith_ods::Op { name, operands, operand_type, .. } = op;
        let (class, accessor) = (format_ident!("{}", op.class), format_ident!("{operands}"));
        let table = table(op);
        let verify = op.has_verifier.then(|| quote!(.verify::<#class>()));
        let flag = op.has_verifier.then(|| quote!(impl hooks::flags::HasVerifier for #class<'_> {}));
        quote! {
            #[doc = #name]
            #[derive(Clone, Copy)]
            pub struct #class<'a>(pub Op<'a>);
            impl<'a> #class<'a> {
                #[doc = #operands]
                pub fn #accessor(self) -> Values<'a> { self.0.operands() }
            }
            impl OpKind for #class<'_> {
                type View<'a> = #class<'a>;
                fn def() -> &'static dialect::OpDef { &#table }
                fn wrap(op: Op<'_>) -> #class<'_> { #class(op) }
            }
            #flag
            static #table: dialect::OpDef = dialect::OpDef::new(OpSpec::new(#name).operands(&[
                ValueSpec::new(#operands, Arity::Variadic, &Constraint::new(
                    None, #operand_type, Expr::Is(&Expr::Subject, Class::DialectType(#operand_type)),
                )),
            ])) #verify;
        }
    });
    Ok(prettyplease::unparse(&syn::parse2(quote! {
        use opsmith_ir::{spec::*, *};
        #[doc = #dialect]
        pub static DIALECT: dialect::Dialect = dialect::Dialect::new(#dialect, &[#(&#tables),*]);
        #(#items)*
    })?))
}
